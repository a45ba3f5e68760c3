// The server's side, with WebCrypto: node server.mjs server.pem LINE, where LINE is a ciphertext in base64.
import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";

const pem = readFileSync(process.argv[2], "utf8");
const ciphertext = Buffer.from(process.argv[3], "base64");
const [point, masked, tag] = [ciphertext.subarray(0, 65), ciphertext.subarray(65, -32), ciphertext.subarray(-32)];
const { subtle } = crypto;

const ecdh = { name: "ECDH", namedCurve: "P-256" };
const der = createPrivateKey(pem).export({ type: "pkcs8", format: "der" });
const privateKey = await subtle.importKey("pkcs8", der, ecdh, false, ["deriveBits"]);
const sender = await subtle.importKey("raw", point, ecdh, false, []);
const secret = Buffer.from(await subtle.deriveBits({ name: "ECDH", public: sender }, privateKey, 256));

// The X9.63 KDF gives the HMAC key, and then the mask.
const blocks = [];
while (32 * blocks.length < 32 + masked.length) {
  const counter = Buffer.alloc(4);
  counter.writeUInt32BE(blocks.length + 1);
  blocks.push(Buffer.from(await subtle.digest("SHA-256", Buffer.concat([secret, counter, point]))));
}
const hmacKey = await subtle.importKey("raw", blocks[0], { name: "HMAC", hash: "SHA-256" }, false, ["verify"]);
if (!(await subtle.verify("HMAC", hmacKey, tag, masked))) throw new Error("the tag does not match");
const mask = Buffer.concat(blocks.slice(1));
const reading = masked.map((byte, index) => byte ^ mask[index]);
console.log(`${reading.toString("ascii", 0, 2)}=${reading.readUInt16BE(2)}`);
