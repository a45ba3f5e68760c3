#include <string.h>

#include "encode/der_format.h"

// The leading zeros that DER drops: all but the last byte's.
static uint8_t zeros(const uint8_t *number, uint8_t width) {
  uint8_t count = 0;
  while (count + 1 < width && !number[count]) count++;
  return count;
}

// A high first bit would make the number negative, so a zero byte goes before it.
static uint8_t content_size(const uint8_t *number, uint8_t width) {
  uint8_t skipped = zeros(number, width);
  return (uint8_t)(width - skipped + (number[skipped] >> 7));
}

static uint8_t *write_integer(uint8_t *der, const uint8_t *number, uint8_t width) {
  uint8_t skipped = zeros(number, width);
  *der++ = TPKC_DER_INTEGER;
  *der++ = content_size(number, width);
  if (number[skipped] >> 7) *der++ = 0;
  memcpy(der, number + skipped, (size_t)(width - skipped));
  return der + (width - skipped);
}

tpkc_status tpkc_signature_to_der(uint8_t *der, size_t der_size, size_t *written, const uint8_t *raw, size_t raw_size) {
  uint8_t width = (uint8_t)(raw_size / 2);
  uint8_t content;
  size_t size;
  if (written) *written = 0;
  if (!der || !written || !raw) return TPKC_ERR_ARGUMENT;
  if (!TPKC_DER_TAKES(raw_size)) return TPKC_ERR_LENGTH;
  content = (uint8_t)(4 + content_size(raw, width) + content_size(raw + width, width));
  size = (size_t)content + 2 + (content >> 7);
  if (der_size < size) return TPKC_ERR_LENGTH;
  *written = size;
  *der++ = TPKC_DER_SEQUENCE;
  if (content >> 7) *der++ = TPKC_DER_ONE_LENGTH_BYTE;
  *der++ = content;
  (void)write_integer(write_integer(der, raw, width), raw + width, width);
  return TPKC_OK;
}
