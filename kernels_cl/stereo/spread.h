// A left byte is this much higher, so that taking a right one from it never borrows, and leaves its
// top bit set if it was the greater.
#define LEFT_RAISE 127
