// Loaded into the server, it hides from discovery that metadata documents are taken, so that a
// client which prefers them registers instead.
const { stringify } = JSON;
JSON.stringify = (value, ...rest) =>
  stringify(
    value?.issuer ? { ...value, client_id_metadata_document_supported: false } : value,
    ...rest,
  );
