// Acts on replies as a model would, reading only their text.
export type Reply = { text: string; isError: boolean };
export type Call = (tool: string, given?: object) => Promise<Reply>;

export function nextCallOf({ text }: Reply) {
  const [, tool, json = ""] =
    /^Next: apocrypha_(\w+) (.*)$/.exec(text.split("\n").at(-1) ?? "") ?? [];
  return tool ? { tool, given: JSON.parse(json) } : undefined;
}

export function recordLines({ text }: Reply) {
  return text.split("\n").filter((line) => line.startsWith("#"));
}

/** Does compression tasks, single or batched, until none is left. Gives the ranges done. */
export async function settleAll(
  call: Call,
  first?: Reply,
  summarise = (range: string) => `About ${range}.`,
) {
  const ranges: string[] = [];
  const answer = ({ range }: { range: string }) => {
    ranges.push(range);
    return { range, summary: summarise(range) };
  };
  let next = nextCallOf(first ?? (await call("sleep")));
  while (next) {
    const { summaries } = next.given;
    const reply = await call(
      "sleep",
      summaries ? { summaries: summaries.map(answer) } : answer(next.given),
    );
    if (reply.isError) throw new Error(reply.text);
    next = nextCallOf(reply);
  }
  return ranges;
}

/** Every page of a wake. */
export async function wakePages(call: Call) {
  const pages: Reply[] = [];
  for (let given: object | undefined = {}; given; ) {
    const page = await call("wake", given);
    if (page.isError) throw new Error(page.text);
    pages.push(page);
    given = nextCallOf(page)?.given;
  }
  return pages;
}
