// A pool of precomputed tokens for one key. A scheme opens, fills and spends it; see that scheme's header.
//
// Tokens are as secret as the key, and each is handed out once. That state is kept beside the token, so a copy of a
// tpkc_pool shares its tokens with the original. Never copy or restore the memory that holds them: two signatures
// from one token reveal the key. One call at a time may use a pool.
// Storage with a token of a later format does not open: TPKC_ERR_STORAGE_VERSION. tpkc_key_erase() blanks any area.
#ifndef TPKC_POOL_H
#define TPKC_POOL_H

#include "tinypkc/storage.h"

TPKC_BEGIN_C

// Memory for more tokens than this stays unused.
#define TPKC_POOL_MAX_TOKENS 255

// Bytes that hold `tokens` tokens in RAM or EEPROM.
#define TPKC_POOL_SIZE(token_size, tokens) (((size_t)(token_size) + 15) * (size_t)(tokens))

// The same in flash, where each token takes whole sectors.
#define TPKC_POOL_FLASH_SIZE(token_size, tokens, erase_size) \
  (TPKC_ROUND_UP(TPKC_POOL_SIZE(token_size, 1), erase_size) * (size_t)(tokens))

// No field is for the caller. A pool that is zeroed, or has failed to open, is closed and has no room.
typedef TPKC_RAM struct tpkc_pool {
  struct tpkc_storage area;
  // Null `bytes` writes zeros, even after the call has failed.
  void (*write)(tpkc_context *context, tpkc_storage *area, size_t at, const uint8_t TPKC_RAM *bytes, size_t size);
  // Null where bytes can be overwritten.
  void (*erase)(tpkc_context *context, tpkc_storage *area, size_t at, uint16_t size);
  uint8_t fingerprint[8];
  uint16_t token_size;
  uint16_t layout;
  uint16_t stride;
  uint8_t capacity;

  // The slot that the running call writes or reads.
  uint8_t activity;
  size_t slot;
  uint16_t written;
} tpkc_pool;

// Tokens ready for use, and the most that fit.
uint8_t tpkc_pool_count(tpkc_pool *pool);
uint8_t tpkc_pool_capacity(const tpkc_pool *pool);

// Retires and zeroes every token, spent ones included. The pool stays open. Needs no workspace.
TPKC_CHECKED tpkc_status tpkc_pool_clear(tpkc_context *context, tpkc_pool *pool);

TPKC_END_C

#endif
