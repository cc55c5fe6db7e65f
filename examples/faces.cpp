// Prints x,y,w,h for each face in photo.jpg. The built-in model is for research only.
#include <iostream>

#include <bifovea/faces.hpp>
#include <bifovea/io.hpp>
using namespace bifovea;

int main() try {
  const auto photo = to_grey(read_picture("photo.jpg"));
  Queue queue(Device::open());
  FaceDetector detector(queue.device(), built_in_cascade());
  for (const Face& face : detector.run(queue, photo)) {
    const auto [x, y, width, height] = face.box;
    std::cout << x << ',' << y << ',' << width << ',' << height << '\n';
  }
} catch (const Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
