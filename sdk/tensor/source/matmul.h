/* result = alpha * left * right + beta * addend, for a batch of strided matrices.
 *
 * A group computes one tile of the result at a time. It copies a panel of each input to its own
 * memory, and from there its work items compute blocks that fit in their registers. On every device
 * an element is summed in the same order: by fma within each slice of 128 terms, and then slice by
 * slice. The host defines TILE, and `stored`, `widen` and `narrow` for the element type. */

typedef struct Strides {
  i64 batch, row, column;
} Strides;

typedef struct Parameters {
  u64 skip[4];
  i64 tiles, groups, rows, columns, depth;
  Strides result, left, right, addend;
  u64 alpha, beta;
} Parameters;

#define SLICE 128

#if defined(DIALECT_OPENCL) && GROUP_SIZE > 1
#define SHARED_POINTER __local
#else
#define SHARED_POINTER
#endif

/* A block has BLOCK_ROWS rows of BLOCK_VECTORS vectors, and a panel is PANEL terms deep. */
#if GROUP_SIZE > 1
#define WIDTH 1
#define BLOCK_ROWS 8
#define BLOCK_VECTORS 4
#define PANEL 16
#else
#define PANEL SLICE
#define BLOCK_VECTORS 2
#ifdef __AVX512F__
#define WIDTH (512 / REAL_BITS)
#define BLOCK_ROWS 8
#else
#define WIDTH (256 / REAL_BITS)
#define BLOCK_ROWS 4
#endif
#endif

#if WIDTH == 1
typedef real vector;
#define ZERO_VECTOR 0
#define vector_fma(a, b, c) real_fma(a, b, c)
#elif defined(DIALECT_OPENCL)
typedef real vector __attribute__((ext_vector_type(WIDTH)));
#define ZERO_VECTOR 0
#define vector_fma(a, b, c) fma((vector)(a), b, c)
#else
typedef real vector __attribute__((vector_size(WIDTH * sizeof(real)), may_alias));
#define ZERO_VECTOR {0}
FUNCTION vector vector_fma(real a, vector b, vector c) {
  UNROLLED_LOOP for (int i = 0; i < WIDTH; ++i) c[i] = real_fma(a, b[i], c[i]);
  return c;
}
#endif

#define BLOCK_COLUMNS (BLOCK_VECTORS * WIDTH)
#define BLOCKS_ACROSS (TILE / BLOCK_COLUMNS)
#define BLOCKS_PER_ITEM (TILE / BLOCK_ROWS * BLOCKS_ACROSS / GROUP_SIZE)
/* The padding spreads a panel's columns over the cache's sets, or the banks of shared memory. */
#define PITCH (TILE + WIDTH)
#define EACH_VECTOR                                  \
  UNROLLED_LOOP for (int r = 0; r < BLOCK_ROWS; ++r) \
      UNROLLED_LOOP for (int v = 0; v < BLOCK_VECTORS; ++v)

/* Copies `terms` terms of `count` rows or columns, in the order in which they lie in memory. The
 * rest of the last block becomes zero, since leftovers could be slow subnormals. */
FUNCTION void copy_panel(SHARED_POINTER real* panel, GLOBAL const stored* from, i64 stride,
                         i64 term_stride, int count, int terms) {
#if GROUP_SIZE > 1
  for (int e = ITEM; e < PANEL * TILE; e += GROUP_SIZE) {
    const int i = stride == 1 ? e % TILE : e / PANEL;
    const int k = stride == 1 ? e / TILE : e % PANEL;
    panel[k * PITCH + i] = i < count && k < terms ? widen(from[i * stride + k * term_stride]) : 0;
  }
#else
  PLAIN_LOOP for (int k = 0; k < terms && count % BLOCK_COLUMNS != 0; ++k) {
    for (int i = 0; i < BLOCK_COLUMNS; ++i)
      panel[k * PITCH + count / BLOCK_COLUMNS * BLOCK_COLUMNS + i] = 0;
  }
  if (stride == 1) {
    PLAIN_LOOP for (int k = 0; k < terms; ++k) {
      VECTOR_LOOP for (int i = 0; i < count; ++i) panel[k * PITCH + i] =
          widen(from[k * term_stride + i]);
    }
    return;
  }
  PLAIN_LOOP for (int i = 0; i < count; ++i) {
    for (int k = 0; k < terms; ++k)
      panel[k * PITCH + i] = widen(from[i * stride + k * term_stride]);
  }
#endif
}

FUNCTION int at_most(i64 count, int most) { return count < most ? (int)count : most; }

BEGIN_KERNEL
SHARED vector left_panel[PANEL * PITCH / WIDTH];
SHARED vector right_panel[PANEL * PITCH / WIDTH];
const real alpha = REAL_FROM_WORD(p_.alpha);
const real beta = REAL_FROM_WORD(p_.beta);
const vector zero = ZERO_VECTOR;
const i64 tiles_down = (p_.rows + TILE - 1) / TILE;
const i64 tiles_across = (p_.columns + TILE - 1) / TILE;

PLAIN_LOOP for (i64 tile = GROUP; tile < p_.tiles; tile += p_.groups) {
  const i64 row = tile % tiles_down * TILE;
  const i64 column = tile / tiles_down % tiles_across * TILE;
  const i64 batch = tile / tiles_down / tiles_across;
  const int rows = at_most(p_.rows - row, TILE);
  const int columns = at_most(p_.columns - column, TILE);
  GLOBAL const stored* left = (GLOBAL stored*)p1_ + batch * p_.left.batch + row * p_.left.row;
  GLOBAL const stored* right =
      (GLOBAL stored*)p2_ + batch * p_.right.batch + column * p_.right.column;
  vector totals[BLOCKS_PER_ITEM][BLOCK_ROWS][BLOCK_VECTORS];

  PLAIN_LOOP for (i64 slice = 0; slice == 0 || slice < p_.depth; slice += SLICE) {
    const i64 end = slice + at_most(p_.depth - slice, SLICE);
    PLAIN_LOOP for (int own = 0; own < BLOCKS_PER_ITEM; ++own) {
      const int i = (own + ITEM) % (TILE / BLOCK_ROWS) * BLOCK_ROWS;
      const int j = (own + ITEM) / (TILE / BLOCK_ROWS) * BLOCK_COLUMNS;
      const int is_inside = i < rows && j < columns;
      /* Only a work item that is alone may leave out the barriers. */
      if (GROUP_SIZE == 1 && !is_inside) continue;
      vector sums[BLOCK_ROWS][BLOCK_VECTORS];
      EACH_VECTOR sums[r][v] = zero;
      PLAIN_LOOP for (i64 first = slice; first < end; first += PANEL) {
        const int terms = at_most(end - first, PANEL);
        /* A work item with several blocks has panels as deep as a slice, which serve them all. */
        if (own == 0) {
          BARRIER();
          copy_panel((SHARED_POINTER real*)left_panel, left + first * p_.left.column, p_.left.row,
                     p_.left.column, rows, terms);
          copy_panel((SHARED_POINTER real*)right_panel, right + first * p_.right.row,
                     p_.right.column, p_.right.row, columns, terms);
          BARRIER();
        }
        for (int k = 0; k < terms && is_inside; ++k) {
          SHARED_POINTER const real* a = (SHARED_POINTER real*)left_panel + k * PITCH + i;
          SHARED_POINTER const vector* b = right_panel + k * (PITCH / WIDTH) + j / WIDTH;
          EACH_VECTOR sums[r][v] = vector_fma(a[r], b[v], sums[r][v]);
        }
      }
      if (slice != 0) EACH_VECTOR sums[r][v] = totals[own][r][v] + sums[r][v];
      EACH_VECTOR totals[own][r][v] = sums[r][v];
    }
  }

  PLAIN_LOOP for (int own = 0; own < BLOCKS_PER_ITEM; ++own) {
    const int i = (own + ITEM) % (TILE / BLOCK_ROWS) * BLOCK_ROWS;
    const int j = (own + ITEM) / (TILE / BLOCK_ROWS) * BLOCK_COLUMNS;
    const int width = at_most(columns - j, BLOCK_COLUMNS);
    for (int r = 0; r < BLOCK_ROWS; ++r) {
      if (i + r >= rows) continue;
      GLOBAL stored* to = (GLOBAL stored*)p0_ + batch * p_.result.batch +
                          (row + i + r) * p_.result.row + (column + j) * p_.result.column;
      GLOBAL const stored* addend = (GLOBAL stored*)p3_ + batch * p_.addend.batch +
                                    (row + i + r) * p_.addend.row + (column + j) * p_.addend.column;
      real values[BLOCK_COLUMNS];
      for (int c = 0; c < BLOCK_COLUMNS; ++c) values[c] = alpha * ((real*)totals[own][r])[c];
      if (beta != 0) {
        for (int c = 0; c < BLOCK_COLUMNS; ++c) {
          if (c < width) values[c] += beta * widen(addend[c * p_.addend.column]);
        }
      }
      if (WIDTH > 1 && width == BLOCK_COLUMNS && p_.result.column == 1) {
        for (int c = 0; c < BLOCK_COLUMNS; ++c) to[c] = narrow(values[c]);
      } else {
        for (int c = 0; c < BLOCK_COLUMNS; ++c) {
          if (c < width) to[c * p_.result.column] = narrow(values[c]);
        }
      }
    }
  }
}
END_KERNEL
