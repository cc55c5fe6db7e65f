// Empties a model. Defines: GROUP_SIZE.

KERNEL(GROUP_SIZE) clear_words(GLOBAL uint* words, ulong count, int is_due) {
  if (!is_due) return;
  const ulong stride = (ulong)groups_across() * GROUP_SIZE;
  for (ulong i = group_x() * GROUP_SIZE + item_id(); i < count; i += stride) words[i] = 0;
}

KERNEL(GROUP_SIZE) clear_bits(GLOBAL uint* words, GLOBAL const uint* bits, int count) {
  const int i = group_x() * GROUP_SIZE + item_id();
  if (i < count) words[i] &= ~bits[i];
}
