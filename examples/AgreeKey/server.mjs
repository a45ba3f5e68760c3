// The server's side, with WebCrypto: node server.mjs server.pem board.txt, where board.txt is what the board printed.
import { createPrivateKey, createPublicKey } from "node:crypto";
import { readFileSync } from "node:fs";

const [server, board] = process.argv.slice(2).map((name) => readFileSync(name, "utf8"));
const serverDer = createPrivateKey(server).export({ type: "pkcs8", format: "der" });
const boardDer = createPublicKey(board).export({ type: "spki", format: "der" });
const bytes = (text) => new TextEncoder().encode(text);
const { subtle } = crypto;

const ecdh = { name: "ECDH", namedCurve: "P-256" };
const privateKey = await subtle.importKey("pkcs8", serverDer, ecdh, false, ["deriveKey"]);
const boardKey = await subtle.importKey("spki", boardDer, ecdh, false, []);
const secret = await subtle.deriveKey({ name: "ECDH", public: boardKey }, privateKey, "HKDF", false, ["deriveKey"]);

const hkdf = { name: "HKDF", hash: "SHA-256", salt: bytes(""), info: bytes("session") };
const hmac = { name: "HMAC", hash: "SHA-256", length: 256 };
const sessionKey = await subtle.deriveKey(hkdf, secret, hmac, false, ["verify"]);

const tag = Buffer.from(/^hello (\w+)/m.exec(board)[1], "hex");
const agreed = await subtle.verify("HMAC", sessionKey, tag, bytes("hello"));
console.log(agreed ? "the board has the same key" : "the board has another key");
process.exitCode = agreed ? 0 : 1;
