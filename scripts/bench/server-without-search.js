// The real server with its search index never built, to show what the rest takes in memory.
const built = (/** @type {string} */ path) => import(`../../dist/src/${path}.js`);

const { SearchIndex } = await built("runtime/search/search-index");
SearchIndex.prototype.start = () => {};
await built("handlers/cli/main");
