#include "tests/igpu/compiler.hpp"

#include <elf.h>

#include <cstring>
#include <fstream>
#include <iomanip>
#include <regex>

#include <bifovea/error.hpp>
#include <bifovea/internal/checksum.hpp>
#include <bifovea/internal/text.hpp>

namespace bifovea::igpu {
namespace {

namespace fs = std::filesystem;

std::string contents_of(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

/// Empty if there is none.
std::string elf_section(const std::string& elf, std::string_view name) {
  Elf64_Ehdr header;
  std::memcpy(&header, elf.data(), sizeof header);
  std::vector<Elf64_Shdr> sections(header.e_shnum);
  std::memcpy(sections.data(), &elf[header.e_shoff], sections.size() * sizeof(Elf64_Shdr));
  for (const Elf64_Shdr& section : sections) {
    if (name == &elf[sections[header.e_shstrndx].sh_offset + section.sh_name])
      return elf.substr(section.sh_offset, section.sh_size);
  }
  return {};
}

int field(const std::string& yaml, const std::string& key) {
  const std::size_t at = yaml.find(' ' + key + ':');
  return at == std::string::npos ? 0 : std::stoi(yaml.substr(at + key.size() + 2));
}

void read_metadata(MachineKernel& kernel, const std::string& all, const std::string& name) {
  std::smatch found;
  std::regex_search(all, found, std::regex("\n  - name: +" + name + '\n'));
  const std::string rest = found.suffix();
  const std::string yaml =
      rest.substr(0, std::min(rest.find("\n  - name:"), rest.find("\nkernels_misc_info")));
  kernel.simd_width = field(yaml, "simd_size");
  kernel.local_bytes = field(yaml, "slm_size");
  kernel.inline_bytes = field(yaml, "inline_data_payload_size");
  static const std::regex entry(R"(- (arg_type|bti_value): +(\w+)((\n {8}.*)+))");
  for (std::sregex_iterator at(yaml.begin(), yaml.end(), entry), end; at != end; ++at) {
    const std::string what = (*at)[2], fields = (*at)[3];
    if ((*at)[1] == "bti_value") {
      kernel.surfaces[std::stoi(what)] = field(fields, "arg_index");
    } else if (what == "local_id") {
      kernel.id_bytes = field(fields, "size");
    } else {
      kernel.payloads.push_back({what, field(fields, "offset"), field(fields, "size"),
                                 field(fields, "arg_index"), field(fields, "source_offset")});
    }
  }
}

/// The compiler tries several widths, and dumps each that it finishes.
fs::path assembly_of(const fs::path& folder, const std::string& name, int simd_width) {
  fs::path chosen;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.extension() == ".asm" &&
        detail::contains(file.filename().string(), detail::concat("_simd", simd_width, '_')) &&
        contents_of(file).starts_with("//.kernel " + name + '\n')) {
      chosen = std::max(chosen, file);
    }
  }
  if (chosen.empty()) throw std::runtime_error("ocloc dumped no assembly of " + name);
  return chosen;
}

}  // namespace

const MachineKernel& Compiler::kernel(const backend::Source& source, const std::string& name) {
  if (const auto known = kernels_.find({&source, name}); known != kernels_.end())
    return known->second;
  std::string options;
  for (const std::string& option : source.options) options += option + ' ';
  const fs::path folder =
      folder_ / target_ /
      (fs::path(source.name).stem().string() + '-' + detail::checksum(options + source.text));
  if (!fs::exists(folder / "program.zebin")) {
    fs::create_directories(folder);
    std::ofstream(folder / "program.cl") << source.text;
    const std::string command = detail::concat(
        "cd ", folder, " && IGC_ShaderDumpEnable=1 IGC_DumpToCustomDir=. ", std::quoted(ocloc_),
        " compile -q -file program.cl --format zebin -output built -output_no_suffix -device ",
        target_, " -options ", std::quoted(options), " >&2");
    // NOLINTNEXTLINE(bugprone-command-processor)
    if (std::system(command.c_str()) != 0) throw std::runtime_error("this failed: " + command);
    fs::rename(folder / (fs::exists(folder / "built") ? "built" : "built.bin"),
               folder / "program.zebin");
  }

  MachineKernel kernel;
  const std::string binary = contents_of(folder / "program.zebin");
  read_metadata(kernel, elf_section(binary, ".ze_info"), name);
  kernel.constants = elf_section(binary, ".data.const");
  kernel.assembly = assembly_of(folder, name, kernel.simd_width);
  const std::string text = contents_of(kernel.assembly);
  kernel.register_bytes = detail::contains(text, "//.platform XE2") ? 64 : 32;
  kernel.instructions = read_assembly(text, kernel.register_bytes);
  return kernels_[{&source, name}] = std::move(kernel);
}

}  // namespace bifovea::igpu
