// Encrypts a sensor reading with ECIES on P-256, so that only the server can read it.
// Anyone can encrypt to a public key, so this does not tell the server who sent the reading: sign it for that.
//
// server_key.h is a placeholder. Replace it by a key of your own, and give the board a seed with Provision:
//   tinypkc generate ec -o server.pem
//   tinypkc header server.pem --force
//   tinypkc provision --port PORT
// Each line is a ciphertext in base64. To read one:
//   node server.mjs server.pem LINE
#include <TinyPKC.h>

#include "server_key.h"

tpkc::Random generator;

void require(tpkc::Result result) {
  if (result) return;
  Serial.println(result.message());
  for (;;) continue;
}

void setup() {
  Serial.begin(115200);
  while (!Serial) continue;
  require(tpkc::provisionedSeed().load(generator));
}

void loop() {
  uint16_t value = analogRead(A0);
  // Every reading has the same length, because a ciphertext does not hide its length.
  uint8_t reading[] = {'A', '0', highByte(value), lowByte(value)};
  uint8_t ciphertext[sizeof reading + serverKey.encryptionOverhead];
  require(serverKey.encrypt(ciphertext, sizeof ciphertext, reading, sizeof reading, generator));
  tpkc::printBase64(Serial, ciphertext, sizeof ciphertext);
  Serial.println();
  delay(1000);
}
