#include <string.h>

#include "base/ref_read.h"
#include "encode/key_format.h"

tpkc_status tpkc_key_inspect(tpkc_key_info *info, const tpkc_ref *key) {
  tpkc_key_info found;
  if (!info) return TPKC_ERR_ARGUMENT;
  tpkc_misread = false;
  tpkc_status status = tpkc_key_header_status(key);
  if (status == TPKC_OK) {
    memset(&found, 0, sizeof found);  // Its padding would carry old stack to the caller.
    found.size = tpkc_ref_u16(key, TPKC_KEY_AT_SIZE);
    found.bits = tpkc_ref_u16(key, TPKC_KEY_AT_BITS);
    found.type = tpkc_ref_byte(key, TPKC_KEY_AT_TYPE);
    (void)tpkc_key_fingerprint(found.fingerprint, key);
    if (!tpkc_misread) memcpy(info, &found, sizeof found);
  }
  return tpkc_misread ? TPKC_ERR_STORAGE : status;
}
