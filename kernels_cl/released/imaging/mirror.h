// A place beyond either end, reflected back without repeating the end: -1 is 1.
INLINE int mirrored(int place, int length) {
  if ((uint)place < (uint)length) return place;
  const int period = max(2 * length - 2, 1);
  const int turned = max(place, -place) % period;
  return turned < length ? turned : period - turned;
}

// The same up to 3 beyond either end, with no branch or division to hold up the loads.
INLINE int mirrored_nearby(int place, int length) {
  UNROLLED
  for (int bounce = 0; bounce < 2; ++bounce) {
    place = max(place, -place);
    place = min(place, 2 * length - 2 - place);
  }
  return max(place, 0);
}
