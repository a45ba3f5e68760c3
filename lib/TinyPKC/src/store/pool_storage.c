#include <string.h>

#include "base/call.h"
#include "store/pool_access.h"
#include "store/pool_slot.h"
#include "store/storage_access.h"

// Later versions keep the version, the fingerprint and the state where they are.
static bool slot_is_newer(tpkc_pool *pool) {
  if (tpkc_slot_get(pool, TPKC_SLOT_VERSION) <= TPKC_TOKEN_VERSION) return false;
  tpkc_storage_read(&pool->area, pool->slot + TPKC_SLOT_FINGERPRINT, sizeof pool->fingerprint);
  return !memcmp(pool->area.chunk, pool->fingerprint, sizeof pool->fingerprint);
}

bool tpkc_pool_open_storage(tpkc_context *context, tpkc_pool *pool, const uint8_t *fingerprint, uint16_t token_size,
                            uint16_t layout, const tpkc_storage *area) {
  if (!pool) return tpkc_call_fail(context, TPKC_ERR_ARGUMENT);
  tpkc_wipe(pool, sizeof *pool);
  if (!tpkc_storage_usable(context, area)) return false;
  tpkc_storage_init(&pool->area, area->read, area->program, area->erase, area->erase_size, area->address, area->size);
  pool->layout = layout;
  pool->write = tpkc_storage_write;
  if (area->erase) pool->erase = tpkc_storage_erase;
  if (!tpkc_pool_lay_out(context, pool, fingerprint, token_size)) return false;

  // Tokens of an earlier key, or other data that looks ready, would be counted and then fail a signature.
  for (uint8_t left = pool->capacity; left && tpkc_call_step(context); left--, pool->slot += pool->stride) {
    if (!tpkc_slot_ready(pool) || tpkc_slot_intact(pool, NULL)) continue;
    if (slot_is_newer(pool)) {
      tpkc_call_fail(context, TPKC_ERR_STORAGE_VERSION);
    } else {
      tpkc_slot_set(context, pool, TPKC_SLOT_STATE, TPKC_SLOT_SPENT);
    }
  }
  if (!tpkc_call_sound(context)) pool->capacity = 0;
  return tpkc_call_ok(context);
}
