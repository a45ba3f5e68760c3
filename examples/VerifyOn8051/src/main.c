// Checks a signed command on an 8051 with ECDSA on P-256, and prints the verdict at 57600 baud. For a key of your own:
//   tinypkc generate ec -o vendor.pem
//   tinypkc header vendor.pem -o src/vendor_key.h --force
//   printf "open the valve" | tinypkc sign vendor.pem -
// The last prints the bytes for `signature`, in hex.
#include <8052.h>

#include "tinypkc/ecdsa.h"
#include "vendor_key.h"

#define BAUD 57600UL

static __sfr __at(0x8E) stc_auxiliary;

static const char command[] = "open the valve";
static const uint8_t signature[] = {0x57, 0xc9, 0xff, 0x94, 0xd3, 0x54, 0x22, 0xac, 0xfa, 0xce, 0x45, 0xd0, 0xf1,
                                    0xae, 0xaf, 0x4f, 0x4f, 0xc0, 0x26, 0xdd, 0xbf, 0x0f, 0x96, 0x1b, 0x14, 0x1e,
                                    0x5e, 0xb4, 0x0f, 0x17, 0x43, 0xe3, 0xd3, 0x07, 0x92, 0x73, 0x2f, 0x64, 0x74,
                                    0x99, 0xc5, 0x47, 0x2f, 0x8b, 0x63, 0x42, 0xab, 0xbd, 0x26, 0x9f, 0xda, 0x2a,
                                    0x69, 0x27, 0x69, 0xf9, 0xd7, 0xa7, 0xc7, 0x43, 0xe4, 0xc6, 0x8b, 0xfb};

// Static, because the stack has only 256 bytes.
static TPKC_WORKSPACE(workspace, TPKC_ECDSA_VERIFY_WORKSPACE(VENDOR_KEY_BITS));
static tpkc_context context;

static void open_uart(void) {
  stc_auxiliary &= 0xFE;  // Newer STC parts start with timer 2 as the UART's clock.
  TMOD = 0x20;
  PCON |= 0x80;
  TH1 = (uint8_t)(256 - F_CPU / 192 / BAUD);
  TL1 = TH1;
  TR1 = 1;
  SCON = 0x50;
}

static void print(const char *text) {
  for (; *text; text++) {
    SBUF = *text;
    while (!TI) continue;
    TI = 0;
  }
}

void main(void) {
  tpkc_ref key;
  vendor_key(&key);
  tpkc_context_init(&context, workspace, sizeof workspace);
  open_uart();
  tpkc_status status = tpkc_ecdsa_verify_message(&context, &key, tpkc_secp256r1_verify, tpkc_sha256, command,
                                                 sizeof command - 1, signature, sizeof signature);
  print(status == TPKC_OK ? "accepted\r\n" : "refused\r\n");
  for (;;) continue;
}
