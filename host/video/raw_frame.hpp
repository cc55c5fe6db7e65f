// A frame as its source has it, before any conversion.
#pragma once

#include <bifovea/internal/frame_conversion.hpp>
#include <bifovea/picture.hpp>

namespace bifovea::video {

/// How many of a hardware decoder's frames may stay in use while it makes the next.
inline constexpr std::size_t most_held_surfaces = 2;

struct Planes {
  /// In a hardware decoder's surface, `planes` has device addresses for CUDA, and none for VAAPI.
  enum class Memory { host, cuda, vaapi };
  struct Component {
    std::size_t plane = 0;
    std::size_t offset = 0;  ///< Of its first sample, in bytes.
  };

  imaging::StoredFormat format;
  std::vector<detail::HostRegion> planes = {};
  imaging::Components<Component> components = {};
  std::shared_ptr<const void> owner = {};

  Memory memory = Memory::host;
  unsigned vaapi_surface = 0;
  std::function<Planes()> bring_to_host = {};
};

struct RawFrame {
  std::variant<Picture, Planes> pixels;
  std::optional<double> time = {};  ///< In seconds, by the source's own clock.
  std::string file = {};            ///< If each frame has its own.
  bool is_damaged = false;
  bool follows_reconnection = false;

  /// Once it is converted, and has lost its alpha.
  [[nodiscard]] FrameFormat format() const;
};

/// A view of a picture of 1 or 3 channels.
Planes planes_of(const Picture& picture);

Picture to_picture(const Planes& planes, std::optional<Size> scaled_to = {});

}  // namespace bifovea::video
