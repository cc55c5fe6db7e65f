"""Counts the dark spots of a photo: our median, a kernel of your own, our opening and labelling.

python dark_spots.py photo.jpg marked.png
"""

import argparse

import bifovea

# docs/guide/first-kernel.md explains it.
SOURCE = """
#define WIDE (32 + 2 * REACH)
#define TALL (8 + 2 * REACH)

KERNEL(256) local_mean(IMAGE(const uchar, grey), Size size, IMAGE(float, mean)) {
  LOCAL_ARRAY uchar tile[TALL][WIDE];
  LOCAL_ARRAY int row_sums[TALL][32];
  const int left = group_x() * 32, top = group_y() * 8;

  for (int i = item_id(); i < TALL * WIDE; i += 256) {
    const int x = clamp(left + i % WIDE - REACH, 0, size.width - 1);
    const int y = clamp(top + i / WIDE - REACH, 0, size.height - 1);
    tile[i / WIDE][i % WIDE] = ROW(grey, y)[x];
  }
  local_barrier();

  for (int i = item_id(); i < TALL * 32; i += 256) {
    int sum = 0;
    for (int dx = 0; dx <= 2 * REACH; ++dx) sum += tile[i / 32][i % 32 + dx];
    row_sums[i / 32][i % 32] = sum;
  }
  local_barrier();

  const int x = item_id() % 32, y = item_id() / 32;
  int sum = 0;
  for (int dy = 0; dy <= 2 * REACH; ++dy) sum += row_sums[y + dy][x];
  if (left + x < size.width && top + y < size.height)
    ROW(mean, top + y)[left + x] = sum * (1.0f / ((2 * REACH + 1) * (2 * REACH + 1)));
}
"""

local_mean = bifovea.Program(SOURCE, {"REACH": 15}).kernel("local_mean")
darker = bifovea.per_pixel("a < share * mean ? 255 : 0")


@bifovea.pipeline
def dark_spots(photo: bifovea.DeviceArray) -> bifovea.DeviceArray:
    grey = bifovea.median(bifovea.to_grey(photo), 3)
    height, width = grey.shape
    mean = bifovea.DeviceArray(grey.shape, "float32", device=grey.device)
    local_mean(((width + 31) // 32, (height + 7) // 8), grey, (width, height), mean)
    mask: bifovea.DeviceArray = bifovea.opening(darker(a=grey, mean=mean, share=0.6), 3)
    return mask


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo")
    parser.add_argument("marked", help="a PNG to write")
    arguments = parser.parse_args()

    photo = bifovea.read_picture(arguments.photo)
    mask = dark_spots(bifovea.to_device(photo))
    spots = bifovea.label(mask, min_area=20).components
    bifovea.write_png(
        arguments.marked, bifovea.draw_objects(photo, mask, spots, range(1, len(spots) + 1))
    )
    print(len(spots), "spots")
    print(bifovea.compare(dark_spots, photo))


if __name__ == "__main__":
    main()
