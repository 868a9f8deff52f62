// The least that a Node server can do: send a ready reply, or first append one record and sync it.
import fs from "node:fs";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

const log = fs.openSync(`${process.env.MEMORY_DIR}/floor`, "a");
const record = Buffer.alloc(320, " ");
let reply = Buffer.alloc(0);

const server = createServer(async (request, response) => {
  if (request.method === "PUT") {
    reply = await buffer(request);
    return void response.end();
  }
  request.resume().on("end", () => {
    if (request.url !== "/append") return void response.end(reply);
    fs.writeSync(log, record);
    fs.fdatasync(log, () => response.end(reply));
  });
});
server.listen(0, "127.0.0.1", () => console.log(JSON.stringify(server.address())));
