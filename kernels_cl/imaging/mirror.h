// A place beyond either end, reflected back without repeating the end: -1 is 1.
INLINE int mirrored(int place, int length) {
  if ((uint)place < (uint)length) return place;
  const int period = max(2 * length - 2, 1);
  const int turned = max(place, -place) % period;
  return turned < length ? turned : period - turned;
}
