#include "tests/support/bombs.hpp"

#include <zlib.h>

#include <bifovea/error.hpp>

namespace bifovea::test {
namespace {

using namespace std::string_literals;
using detail::concat;

constexpr std::size_t mebibyte = 1 << 20;

std::string repeated(std::string part, std::size_t count) {
  const std::size_t length = part.size() * count;
  while (part.size() < length) part += part.substr(0, length - part.size());
  return part;
}

/// `part`, with each number from 0 in place of its '#'.
std::string numbered(const std::string& part, int count) {
  const std::size_t mark = part.find('#');
  std::string text;
  for (int i = 0; i < count; ++i) text += std::string(part).replace(mark, 1, std::to_string(i));
  return text;
}

/// Deflate blocks that stand alone, so that they can be repeated.
std::string deflated(std::string bytes) {
  std::string packed(bytes.size() + 100, '\0');
  z_stream stream{};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FULL_FLUSH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

/// `start`, and then 4 GiB of `filler`.
std::string gzipped(const std::string& start, const std::string& filler) {
  return "\x1f\x8b\x08\0\0\0\0\0\0\x03"s + deflated(start) +
         repeated(deflated(repeated(filler, mebibyte / filler.size())), 4096);
}

std::string big_endian(std::size_t number, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(number >> 8 * bytes);
  return text;
}

std::string chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size(), 4) + body +
         big_endian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()), 4);
}

/// A square of 16-bit RGBA.
std::string png(std::size_t side, bool interlaced, const std::string& chunks) {
  return "\x89PNG\r\n\x1a\n" +
         chunk("IHDR", repeated(big_endian(side, 4), 2) + "\x10\x06\0\0"s + char{interlaced}) +
         chunks + chunk("IEND", "");
}

std::string zeros(std::size_t mebibytes) {
  return "\x78\x9c" + repeated(deflated(std::string(mebibyte, '\0')), mebibytes);
}

std::string segment(char marker, const std::string& data) {
  return "\xff"s + marker + big_endian(data.size() + 2, 2) + data;
}

/// A grey square. Its one Huffman code is a bit for a blank block.
std::string jpeg(char kind, std::size_t side, const std::string& scans) {
  return "\xff\xd8" + segment('\xdb', '\0' + std::string(64, '\1')) +
         segment(kind, '\x08' + repeated(big_endian(side, 2), 2) + "\x01\x01\x11\0"s) +
         segment('\xc4', "\0\x01"s + std::string(16, '\0')) + scans + "\xff\xd9";
}

std::string scan(char first, char last) {
  return segment('\xda', "\x01\x01\0"s + first + last + '\0');
}

std::string npy(const std::string& shape) {
  const std::string header = "{'descr': '<u2', 'fortran_order': False, 'shape': " + shape + "}\n";
  return "\x93NUMPY\x01\0"s + static_cast<char>(header.size()) + '\0' + header;
}

std::vector<Bomb> xml_bombs(const std::string& around_entity, const std::string& its_fault) {
  std::string entities = "<!DOCTYPE a [<!ENTITY e0 \"1\">";
  for (int i = 1; i <= 20; ++i) {
    entities += concat("<!ENTITY e", i, " \"", repeated(concat("&e", i - 1, ';'), 10), "\">");
  }
  return {{"deep.xml", repeated("<a>", 1000000) + repeated("</a>", 1000000), "nested"},
          {"wide.xml", "<a>" + repeated("<a/>", 5000000) + "</a>", "tags and attributes"},
          {"doctype.xml", "<!DOCTYPE a [" + repeated("<![", 1000000), "XML"},
          {"entities.xml", entities + "]><opencv_storage>" + around_entity + "</opencv_storage>",
           its_fault}};
}

}  // namespace

std::vector<Bomb> picture_bombs() {
  constexpr char progressive = '\xc2';
  const std::string blank_scan = scan(0, 0) + std::string(2048 * 2048 / 8, '\0');
  return {
      {"huge.png", png(225000, false, chunk("IDAT", zeros(1))), "too large"},
      {"interlaced.png", png(16384, true, chunk("IDAT", zeros(40))), "truncated"},
      {"blank.png", png(16384, false, chunk("IDAT", zeros(2100))), "not enough memory", true},
      {"surplus.png", png(1, false, chunk("IDAT", zeros(6000))), "more data than pixels"},
      {"text.png", png(1, false, chunk("zTXt", "a\0\0"s + zeros(4096))), "PNG"},
      {"huge.jpg", jpeg('\xc0', 65000, scan(0, 63)), "too large"},
      {"cut.jpg", jpeg(progressive, 16384, scan(0, 0)).substr(0, 116), "truncated"},
      {"arithmetic.jpg", jpeg('\xc9', 16384, scan(0, 63)), "decompression bomb"},
      {"many-scans.jpg", jpeg(progressive, 800, repeated(scan(0, 0), 100000)), "100 scans"},
      {"large-scans.jpg", jpeg(progressive, 16384, blank_scan + repeated(scan(1, 63), 99)),
       "decompression bomb"},
      {"huge.pgm", "P5 99999 99999 255\n", "too large"},
      {"empty.pam", "P7\nWIDTH 16384\nHEIGHT 16384\nDEPTH 4\nMAXVAL 65535\nENDHDR\n", "truncated"},
      {"huge.npy", npy("(4294967296, 4294967296)"), "too large"},
      {"empty.npy", npy("(16384, 16384, 4)"), "truncated"}};
}

std::vector<Bomb> video_bombs() {
  return {{"huge.y4m", "YUV4MPEG2 W99999 H99999 C444\nFRAME\n", "too large"},
          {"empty.y4m", "YUV4MPEG2 W16384 H16384 C444p16\nFRAME\n", "truncated"}};
}

std::vector<Bomb> grid_bombs() {
  return {{"huge.txt", "99999 99999 2\n", "too large"},
          {"empty.txt", "16384 16384 2\n", "ends in"},
          {"blanks.gz", gzipped("2 2 2", " "), "decompression bomb"},
          {"zeros.gz", gzipped("16384 16384 2", " 0"), "decompression bomb"},
          {"costs.gz", gzipped("4096 4096 2", " 0"), "decompression bomb"},
          {"word.gz", gzipped("2 2 2 ", "0"), "not a whole number"}};
}

std::vector<Bomb> cascade_bombs() {
  std::vector<Bomb> bombs = xml_bombs("<a><size>&e20; 1</size></a>", "not a finite number");
  bombs.push_back(
      {"words.xml",
       "<opencv_storage><a><size>" + repeated("1 ", 5000000) + "</size></a></opencv_storage>",
       "has more than"});
  bombs.push_back({"huge.cascade", "bifovea sparse-cascade 1\n99999999999\n0\n", "truncated"});
  return bombs;
}

std::vector<Bomb> calibration_bombs() {
  std::vector<Bomb> bombs = xml_bombs("<M1>&e20;</M1>", "not a finite number");
  std::string laughs = "a0: &a0 [1, 1]\n";
  for (int i = 1; i <= 40; ++i) {
    laughs += concat('a', i, ": &a", i, " [*a", i - 1, ", *a", i - 1, "]\n");
  }
  const std::string long_text(mebibyte, '1');
  bombs.insert(
      bombs.end(),
      {{"deep.yml", "a: " + repeated("[", 1000000), "nested"},
       {"deep-blocks.yml", "a:\n" + repeated("- ", 1000000), "nested"},
       {"deep.json", repeated("{\"a\":", 1000000), "nested"},
       {"laughs.yml", laughs, "aliases"},
       {"maps.yml", "a: &a\n" + numbered("  k#: 1\n", 20000) + numbered("b#: *a\n", 20000),
        "aliases"},
       {"texts.yml", "a: &a " + long_text + '\n' + numbered("b#: *a\n", 5000), "M1"},
       {"anchors.yml", numbered("? &a# 1\n", 100000), "keys"},
       {"tags.yml", numbered("%TAG !a#! tag:a\n", 100000) + "---\na: 1\n", "tags"},
       {"names.xml",
        concat("<a><b", long_text, '>', repeated("<c/>", 5000), "</b", long_text, "></a>"), "M1"},
       {"keys.txt", repeated("a=1\n", 1000000), "keys"},
       {"huge.txt",
        "cam0=[9 0 1;0 9 1;0 0 1]\ncam1=[9 0 1;0 9 1;0 0 1]\nbaseline=1\nwidth=1e9\nheight=1",
        "from 1 to 32768"}});
  return bombs;
}

std::vector<Bomb> results_bombs() {
  return {{"deep.json", repeated("[", 30000000), "nested"},
          {"wide.json", '[' + repeated("{},", 10000000), "values"},
          {"devices.json",
           R"({"format": "bifovea-bench", "format_version": 1, "inputs": "", "kernels": "",
               "devices": [)" +
               repeated("{},", 300) + "{}]}",
           "256 items"}};
}

std::vector<Bomb> state_bombs() {
  return {{"huge.checkpoint", "bifovea background 1\n18446744073709551615\n0\n", "truncated"}};
}

}  // namespace bifovea::test
