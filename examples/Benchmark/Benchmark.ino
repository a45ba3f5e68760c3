// Times the library on this board. Open the dashboard, or a serial monitor at 115200 baud and type "run".
// An Uno cannot hold every suite, so name one of the images of suites.h here. A Mega can take BENCH_ALL.
#if !defined(BENCH_IMAGE) && !defined(USBCON)  // For a Leonardo, suites.h picks an image that fits.
#define BENCH_IMAGE arithmetic
#define BENCH_ARITHMETIC 1
#endif

#include <TinyPKCBench.h>

#include "suites.h"

#if defined(__AVR__)
#include <avr/sleep.h>
#endif

static void send(char character) {
  Serial.write(character);
  if (character == '\n') Serial.flush();
}

void setup() {
  Serial.begin(115200);
  tpkc_bench_begin(send, TPKC_TEXT(IMAGE_NAME(BENCH_IMAGE)), runSuites);
}

void loop() {
  while (Serial.available()) tpkc_bench_receive(Serial.read());
#if defined(__AVR__)
  sleep_mode();  // Until the next interrupt, which spares a simulator the waiting.
#endif
}
