// Archives as age files (age-encryption.org/v1).
import fs from "node:fs";
import { Decrypter, Encrypter, generateX25519Identity, identityToRecipient } from "age-encryption";
import { BACKUP_LIMITS, STANDARD_INPUT } from "../../../schema/backup.js";
import { RecordFile } from "../disk/record-file.js";
import { Refusal } from "../errors.js";
import { checkSource } from "../disk/user-files.js";

export type Bytes = AsyncIterable<Uint8Array>;

const AGE_START = Buffer.from("age-encryption.org/");
const IDENTITY = /AGE-SECRET-KEY-[A-Z\d-]+/g;

export async function newKeyPair(): Promise<{ recipient: string; identity: string }> {
  const identity = await generateX25519Identity();
  return { recipient: await identityToRecipient(identity), identity };
}

export function isEncrypted(path: string): boolean {
  return new RecordFile(path, path, AGE_START.length).read(0).equals(AGE_START);
}

/** Encrypts one archive, and can read that one back, though it has no identity. */
export class Encryption {
  readonly decrypter = new Decrypter();
  private readonly encrypter = new Encrypter();

  constructor(recipient: string) {
    try {
      this.encrypter.addRecipient(recipient.trim());
    } catch {
      // Not quoted, since it may be the secret half.
      throw new Refusal(
        "The recipient is mistyped, or is not an age public key. Copy the whole of the key that starts with age1, from `apocrypha backup-key`.",
        "backup-key",
      );
    }
    // Adds nothing to the file: it only learns the file's own key, which stays in this process.
    this.encrypter.addRecipient({
      wrapFileKey: (fileKey) => {
        this.decrypter.addIdentity({ unwrapFileKey: () => fileKey });
        return [];
      },
    });
  }

  async *encrypt(plain: Bytes): Bytes {
    yield* await this.encrypter.encrypt(ReadableStream.from(plain));
  }
}

async function readKeyFile(path: string): Promise<string> {
  if (path.match(IDENTITY)) {
    throw new Refusal("--identity takes the name of a file that holds the key, not the key.");
  }
  if (path !== STANDARD_INPUT) checkSource(path);
  let text = "";
  for await (const chunk of path === STANDARD_INPUT ? process.stdin : fs.createReadStream(path)) {
    text += String(chunk);
    if (text.length > BACKUP_LIMITS.identityBytes) return "";
  }
  // Windows PowerShell's `>` puts a zero byte beside each letter.
  return text.replaceAll("\0", "");
}

/** Finds keys anywhere in the file, so the output of `backup-key` and of age-keygen both serve. */
export async function readIdentities(path: string): Promise<Decrypter> {
  const identities = (await readKeyFile(path)).match(IDENTITY);
  if (!identities) {
    throw new Refusal(
      `${path} is not an identity file. Give the one with a line that starts with AGE-SECRET-KEY-.`,
    );
  }
  const decrypter = new Decrypter();
  try {
    for (const identity of identities) decrypter.addIdentity(identity);
  } catch {
    throw new Refusal(`The key in ${path} is mistyped or cut short. Copy it again, whole.`);
  }
  return decrypter;
}

/** A file's content, decrypted if need be. */
export async function* plainBytes(path: string, decrypter?: Decrypter): Bytes {
  if (!isEncrypted(path)) {
    yield* fs.createReadStream(path);
    return;
  }
  if (!decrypter) {
    throw new Refusal("The archive is encrypted. Add --identity and the file that holds its key.");
  }
  const file = fs.createReadStream(path);
  let failure =
    "That identity does not open the archive: it was encrypted to another key, or its start is damaged. Try your other keys, or another copy.";
  try {
    const plain = await decrypter.decrypt(ReadableStream.from<Uint8Array>(file));
    failure = "The identity is right, but the archive is damaged or cut short. Use another copy.";
    yield* plain;
  } catch (error) {
    // The age library throws plain errors, so the cause is worded by how far it had got.
    throw error instanceof Error && "syscall" in error ? error : new Refusal(failure);
  } finally {
    file.destroy();
  }
}
