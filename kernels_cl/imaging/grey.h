// OpenCV's weights, for samples of up to 16 bits.
INLINE uint weigh_colour(uint red, uint green, uint blue) {
  return (9798 * red + 19235 * green + 3735 * blue + 16384) >> 15;
}
