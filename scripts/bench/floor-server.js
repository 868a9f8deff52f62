// The least that a Node server can do: reply, or append one record, sync it and reply.
import fs from "node:fs";
import { createServer } from "node:http";

const log = fs.openSync(`${process.env.MEMORY_DIR}/floor`, "a");
const record = Buffer.alloc(320, " ");
const reply = JSON.stringify({ result: { content: [{ type: "text", text: "ok" }] } });

const server = createServer((request, response) => {
  request.resume().on("end", () => {
    if (request.url !== "/append") return void response.end(reply);
    fs.writeSync(log, record);
    fs.fdatasync(log, () => response.end(reply));
  });
});
server.listen(0, "127.0.0.1", () => console.log(JSON.stringify(server.address())));
