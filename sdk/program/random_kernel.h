/* The kernel of a random fill. It follows tensor/source/dialect.h and <yoke/random.h>. */

typedef struct Parameters {
  u64 skip, count, blocks_per_group, seed, offset, a, b, c, distribution, type;
} Parameters;

#ifdef DIALECT_C
KERNEL fill_random(char* const* pointers, const void* parameters, unsigned long long group) {
  char* const base = pointers[0];
  const Parameters p = *(const Parameters*)parameters;
#else
KERNEL fill_random(GLOBAL char* base, const Parameters p) {
#endif
  const yoke_random random = {p.seed, p.offset, p.a, p.b, p.c, (int)p.distribution, (int)p.type};
  const u32 stride = yoke_random_stride(&random);
  const u32 per_block = 16 / stride;
  const u32 size = yoke_size_of(random.type);
  const u64 first = (u64)GROUP * p.blocks_per_group;
  for (u64 at = first + ITEM; at < first + p.blocks_per_group && at * per_block < p.count;
       at += GROUP_SIZE) {
    const yoke_block block = yoke_philox(p.seed, p.offset + at, 0);
    for (u32 i = 0; i < per_block && at * per_block + i < p.count; ++i) {
      const yoke_value value = yoke_random_in_block(&random, block, i * stride);
      GLOBAL char* const out = base + p.skip + (at * per_block + i) * size;
      if (size == 1) *(GLOBAL u8*)out = (u8)value.low;
      if (size == 2) *(GLOBAL u16*)out = (u16)value.low;
      /* A complex number is aligned only as its parts are. */
      if (size >= 4) *(GLOBAL u32*)out = (u32)value.low;
      if (size >= 8) ((GLOBAL u32*)out)[1] = (u32)(value.low >> 32);
      if (size == 16) ((GLOBAL u64*)out)[1] = value.high;
    }
  }
}
