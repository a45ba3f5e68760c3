// Gives this board a secret seed, and a key if you want one, and keeps them in EEPROM for your own sketch.
//
// Upload this, close the serial monitor, and run one of
//   tinypkc provision --port PORT
//   tinypkc provision --port PORT --key device.pem --private
// Then upload your own sketch. Anyone who can reach the port can replace the key while this one runs.
#include <TinyPKC.h>

#include "Request.h"

// Saving or erasing a key zeroes the rest of its area, which here runs to the end of the EEPROM. To keep a counter, a
// token pool or data of your own, make keyAreaSize smaller, and pass the same size to provisionedKey() in your sketch.
const uint16_t seedAddress = 0;
const uint16_t keyAddress = seedAddress + TPKC_SEED_AREA;
const uint16_t keyAreaSize = E2END + 1 - keyAddress;
const uint16_t largestKey = keyAreaSize - TPKC_KEY_AREA_WRITE_ONCE(0);

constexpr tpkc::StoredSeed storedSeed(tpkc::eeprom(seedAddress, TPKC_SEED_AREA));
constexpr tpkc::StoredKey storedKey(tpkc::eeprom(keyAddress, keyAreaSize));

// A request is checked whole before anything is written.
Request<largestKey> request;

void printFingerprint() {
  tpkc::Key key;
  tpkc_key_info info;
  if (!storedKey.load(key) || !key.inspect(info)) {
    Serial.println('-');
    return;
  }
  for (uint8_t value : info.fingerprint) {
    Serial.print(value >> 4, HEX);
    Serial.print(value & 0x0F, HEX);
  }
  Serial.println();
}

void greet() {
  Serial.print(F("PROVISION 1 "));
  Serial.print(keyAddress);
  Serial.print(' ');
  Serial.print(keyAreaSize);
  Serial.print(' ');
  Serial.print(largestKey);
  Serial.print(' ');
  printFingerprint();
}

// Answers with the error, if there is one.
bool succeeded(tpkc::Result result) {
  if (result) return true;
  Serial.print(F("ERROR "));
  Serial.print(result.name());
  Serial.print(' ');
  Serial.println(result.message());
  return false;
}

tpkc::Result saveSeed() {
  if (request.size() != TPKC_STORED_SEED_SIZE + TPKC_CRC32_SIZE) return TPKC_ERR_LENGTH;
  uint32_t crc = tpkc_crc32(0, request.data, TPKC_STORED_SEED_SIZE);
  if (!tpkc_crc32_matches(request.data + TPKC_STORED_SEED_SIZE, crc)) return TPKC_ERR_CHECKSUM;
  return storedSeed.save(request.data, TPKC_STORED_SEED_SIZE);
}

tpkc::Result saveKey() {
  tpkc::Key key(request.data, request.size());
  tpkc_key_info info;
  if (key.inspect(info) && info.size != request.size()) return TPKC_ERR_LENGTH;
  return storedKey.save(key);
}

void answer() {
  if (!succeeded(request.status())) return;
  if (request.is(PSTR("HELLO")) && !request.size()) {
    greet();
  } else if (request.is(PSTR("SEED"))) {
    if (succeeded(saveSeed())) Serial.println(F("OK SEED"));
  } else if (request.is(PSTR("KEY"))) {
    if (!succeeded(saveKey())) return;
    Serial.print(F("OK KEY "));
    printFingerprint();
  } else if (request.is(PSTR("ERASE")) && !request.size()) {
    if (succeeded(storedKey.erase())) Serial.println(F("OK ERASE"));
  } else {
    succeeded(TPKC_ERR_ARGUMENT);
  }
}

void setup() {
  Serial.begin(115200);
  greet();
}

void loop() {
  if (Serial.available() && request.add(Serial.read())) {
    answer();
    request.clear();
  }
}
