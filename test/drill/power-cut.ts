// The power-cut drill, which docs/drill.md describes: npx tsx test/drill/power-cut.ts
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { projectRepository, ROOT } from "../support/deploy/project.js";
import { ACCESS_KEY, TOKEN } from "../support/process.js";
import { appendLog, facts, writeTree } from "../support/stores.js";
import { boot } from "./guest.js";

const DIR = join(tmpdir(), "apocrypha-drill");
const EARLIER_MEMORIES = 20_000;
const CUTS = 3;
const NOTES_BEFORE_A_CUT = 60;
const MEMORY = "/var/lib/apocrypha";
const FAR = "/mnt/far/apocrypha";

const WAIT_FOR_SERVER =
  "curl -fs --retry 120 --retry-delay 1 --retry-connrefused 127.0.0.1:8787/healthz";
/** A shell function: call <tool> <arguments as JSON>, as the named client. */
const CALL = String.raw`call() {
  curl -sS 127.0.0.1:8787/mcp -H "Authorization: Bearer $(</root/token)" \
    -H 'Content-Type: application/json' -H 'Accept: application/json, text/event-stream' \
    -d '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"apocrypha_'$1'","arguments":'"$2"'}}'
}
`;

/** The block of shell lines in a page of the manual that holds these words. */
function manual(page: string, words: string) {
  const blocks = fs.readFileSync(join(ROOT, "docs", page), "utf8").match(/(?<=```sh\n)[^`]*/g);
  const block = blocks.find((lines) => lines.includes(words));
  assert(block, `docs/${page} has no lines with "${words}"`);
  return `cd /srv/apocrypha\n${block}`;
}

/** The guest has no network, so the manual's `npm ci` runs out here. */
function buildImage() {
  const files = join(DIR, "files");
  fs.rmSync(files, { recursive: true, force: true });
  const code = projectRepository(join(files, "srv/apocrypha"));
  execFileSync("npm", ["ci", "--omit=dev", "--silent"], { cwd: code, stdio: "inherit" });
  const memory = join(files, MEMORY);
  fs.mkdirSync(memory, { recursive: true });
  appendLog(memory, facts(EARLIER_MEMORIES));
  writeTree(memory, EARLIER_MEMORIES);
  execFileSync("bash", [join(ROOT, "test/drill/build-image"), DIR, files], { stdio: "inherit" });
}

async function install(guest) {
  await guest.run(manual("deploy.md", "useradd").replace("npm ci --omit=dev\n", ""));
  await guest.run(`sed -i -e 's/replace-me-with-a-random-token/${TOKEN}/' \
      -e 's/replace-me-with-a-random-key/${ACCESS_KEY}/' \
      -e 's/replace-me.example.com/localhost/' /etc/apocrypha.env
    systemctl restart apocrypha
    ${WAIT_FOR_SERVER}
    ln -s /srv/apocrypha/deploy/apocrypha.js /usr/local/bin/apocrypha
    apocrypha backup-key > /root/key
    grep -o 'BACKUP_RECIPIENT=.*' /root/key >> /etc/apocrypha.env
    echo BACKUP_REMOTE=${FAR} >> /etc/apocrypha.env
    install -d -o apocrypha -g apocrypha ${FAR}`);
  await guest.run(manual("backup.md", "apocrypha-backup.timer"));
  const { token } = JSON.parse(await guest.run("apocrypha clients add drill --json"));
  // The install is not what is being tested, so it is put safely on the disk.
  await guest.run(`echo ${token} > /root/token; sync; ${WAIT_FOR_SERVER}`);
}

/** Two clients save notes and a third saves summaries, until the power goes under them. */
async function writeUntilCut(guest, cut: number) {
  const withdrawn = EARLIER_MEMORIES - cut;
  const reply = await guest.run(`${CALL} call withdraw '{"ids":[${withdrawn}]}'`);
  assert.match(reply, new RegExp(`Withdrew #${withdrawn}`));
  guest.start(String.raw`${CALL}
    for client in a b; do
      for n in $(seq 1000); do
        text="Note $n of client $client before cut ${cut}."
        id=$(call note '{"text":"'"$text"'"}' | grep -oP 'Saved as \K#\d+')
        echo "note $id $text"
      done &
    done
    while true; do
      range=$(call sleep '{}' | grep -oP 'Next: .*?\K\d+-\d+') || continue
      text="Summary of $range before cut ${cut}."
      [[ $(call sleep '{"range":"'$range'","summary":"'"$text"'"}') == *"Saved 1 summary"* ]]
      echo "summary $text"
    done`);
  const [notes, summaries] = [[], []];
  while (notes.length < NOTES_BEFORE_A_CUT) {
    const line = await guest.nextLine();
    const [, kind, text] =
      /^(note|summary) (.*)/.exec(line) ?? assert.fail(`A call failed. ${line}`);
    (kind === "note" ? notes : summaries).push(text);
  }
  await guest.cutPower();
  return { notes, summaries, withdrawn };
}

async function checkNothingLost(guest, { notes, summaries, withdrawn }) {
  const log = await guest.run(`tail -n +${EARLIER_MEMORIES + 1} ${MEMORY}/LOG.txt | tr -s ' '`);
  const stored = log.split("\n").map((line) => line.replace(/ \S+/, "").trim());
  assert.deepEqual(
    notes.filter((note) => !stored.includes(note)),
    [],
  );
  const tree = await guest.run(`grep -rah '^Summary of' ${MEMORY}/TREE | tr -s ' '`);
  assert(summaries.length > 0);
  assert.deepEqual(
    summaries.filter((summary) => !tree.includes(summary)),
    [],
  );
  const recall = (id) => guest.run(`${CALL} call recall '{"pattern":"^#${id} "}'`);
  assert.match(await recall(0), /Fact number/);
  assert.doesNotMatch(await recall(withdrawn), /Fact number/);
  console.log(await guest.run("apocrypha verify"));
}

/** The copy on the other disk must restore to the very log that the server has. */
async function checkBackup(guest) {
  const restored = await guest.run(`rm ${FAR}/*
    systemctl start apocrypha-backup || { journalctl -u apocrypha-backup; false; }
    install -d -o apocrypha -g apocrypha /tmp/restored
    apocrypha --memory-dir /tmp/restored restore $(ls ${FAR}/*.age | tail -n 1) --identity - < /root/key
    cmp ${MEMORY}/LOG.txt /tmp/restored/LOG.txt`);
  console.log(restored);
  console.log(await guest.run("apocrypha status"));
}

async function checkResidentMemory(guest) {
  assert.match(await guest.run(`${CALL} call search '{"query":"fact 777"}'`), /Fact number 777/);
  const shown = await guest.run(`systemctl show -p MemoryMax -p NRestarts apocrypha
    grep VmHWM /proc/$(systemctl show -p MainPID --value apocrypha)/status`);
  const figure = (name) => Number(new RegExp(`${name}\\D+(\\d+)`).exec(shown)[1]);
  const [peak, limit] = [figure("VmHWM") / 2 ** 10, figure("MemoryMax") / 2 ** 20];
  console.log(`Resident memory peaked at ${Math.round(peak)} MiB, of ${limit} allowed.`);
  assert(peak < limit);
  assert.equal(figure("NRestarts"), 0);
}

buildImage();
let guest = await boot(DIR, "boot-0.log");
console.log(await guest.run("systemctl --version | head -n 1; uname -r; node --version"));
await install(guest);
for (let cut = 1; cut <= CUTS; cut++) {
  const acknowledged = await writeUntilCut(guest, cut);
  const { notes, summaries } = acknowledged;
  console.log(`Cut ${cut}, after ${notes.length} notes and ${summaries.length} summaries.`);
  guest = await boot(DIR, `boot-${cut}.log`);
  await guest.run(WAIT_FOR_SERVER);
  await checkNothingLost(guest, acknowledged);
  await checkResidentMemory(guest);
}
await checkBackup(guest);
await guest.cutPower();
console.log("The drill passed.");
