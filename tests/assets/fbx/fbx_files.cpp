#include "assets/fbx/fbx_files.hpp"

#include <zlib.h>

#include <bit>
#include <cmath>

#include "assets/fbx/fbx_records.hpp"
#include "base/text.hpp"

namespace flounce::testing {
namespace {

std::string ticks(double seconds) {
  return std::to_string(std::llround(seconds * 46'186'158'000.0));
}

template <typename Number>
std::string raw_number(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string count_of(std::size_t count) { return raw_number(static_cast<std::uint32_t>(count)); }

std::string binary_array(const FbxRecord& record) {
  const bool is_bits = record.name == "KeyAttrDataFloat";
  std::string plain;
  for (const double number : record.numbers) {
    plain += is_bits ? raw_number(static_cast<std::int32_t>(number)) : raw_number(number);
  }
  uLongf size = compressBound(plain.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(plain.data()), plain.size());
  return (is_bits ? 'f' : 'd') + count_of(record.numbers.size()) + count_of(1) + count_of(size) +
         packed.substr(0, size);
}

std::string binary_value(const FbxValue& value) {
  if (parse_number(value.text)) {
    return value.text.find('.') == std::string::npos ? 'L' + raw_number(value.whole)
                                                     : 'D' + raw_number(value.number);
  }
  std::string text(value.text);
  if (const std::size_t colons = text.find("::"); colons != std::string::npos) {
    text = text.substr(colons + 2) + '\0' + '\1' + text.substr(0, colons);
  }
  return 'S' + count_of(text.size()) + text;
}

void write_records(const FbxRecord& holder, std::size_t width, std::string& bytes) {
  const auto offset = [&](std::uint64_t value) { return raw_number(value).substr(0, width); };
  for (const FbxRecord& record : holder.records) {
    const bool is_array = !record.numbers.empty();
    std::string values = is_array ? binary_array(record) : "";
    for (std::size_t index = 0; index < record.values.size() && !is_array; ++index) {
      values += binary_value(record.values[index]);
    }
    const std::size_t start = bytes.size();
    bytes.append(offset(0))
        .append(offset(is_array ? 1 : record.values.size()))
        .append(offset(values.size()));
    bytes.append(1, static_cast<char>(record.name.size())).append(record.name).append(values);
    if (!is_array && !record.records.empty()) {
      write_records(record, width, bytes);
    }
    bytes.replace(start, width, offset(bytes.size()));
  }
  bytes.append(3 * width + 1, '\0');
}

}  // namespace

int Fbx::add(const std::string& type, const std::string& name, const std::string& kind, int target,
             const Properties& properties, const std::string& records, const std::string& fed) {
  objects_ += type + ": " + std::to_string(++count_) + ", \"" + type + "::" + name + "\", \"" +
              kind + "\" {\nProperties70: {\n";
  for (const Property& property : properties) {
    objects_ += "P: \"" + property.name + "\", \"" + property.type + R"(", "", "A",)" +
                property.values + '\n';
  }
  objects_ += "}\n" + records + "}\n";
  connect(count_, target, fed);
  return count_;
}

void Fbx::connect(int source, int target, const std::string& fed) {
  const std::string ends = std::to_string(source) + ',' + std::to_string(target);
  connections_ +=
      fed.empty() ? "C: \"OO\"," + ends + '\n' : "C: \"OP\"," + ends + ", \"" + fed + "\"\n";
}

int Fbx::square(int node, const std::string& records) {
  return add("Geometry", "square", "Mesh", node, {},
             array("Vertices", "0,0,0,1,0,0,1,1,0,0,1,0") +
                 array("PolygonVertexIndex", "0,1,2,-4") + records);
}

int Fbx::take(double seconds, double start) {
  return add("AnimationLayer", "base", "",
             add("AnimationStack", "take", "", -1,
                 {{"LocalStart", ticks(start)}, {"LocalStop", ticks(start + seconds)}}));
}

void Fbx::key(int layer, int object, const std::string& property, const std::string& component,
              const Keys& keys) {
  const int curve_node = add("AnimationCurveNode", "", "", layer);
  connect(curve_node, object, property);
  std::string times;
  for (const double time : keys.seconds) {
    times += (times.empty() ? "" : ",") + ticks(time);
  }
  std::string data;
  for (const float slope : keys.slopes) {
    data += std::to_string(std::bit_cast<std::int32_t>(slope)) + ',';
  }
  add("AnimationCurve", "", "", curve_node, {},
      array("KeyTime", times) + array("KeyValueFloat", keys.values) +
          array("KeyAttrFlags", std::to_string(keys.flags)) +
          array("KeyAttrDataFloat", data + "218434821,0") +
          array("KeyAttrRefCount", std::to_string(keys.seconds.size())) + keys.more,
      component);
}

std::string Fbx::text() const {
  return "; A comment {\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: "
         "{\nProperties70: {\n"
         "P: \"UnitScaleFactor\", \"double\", \"\", \"\",100\n}\n}\nObjects: {\n" +
         objects_ + "}\nConnections: {\n" + connections_ + "}\n";
}

std::string Fbx::binary(unsigned version) const {
  std::string bytes = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + count_of(version);
  const std::string source = text();
  write_records(read_fbx_records(source), version >= 7500 ? 8 : 4, bytes);
  return bytes;
}

Fbx whole_fbx() {
  Fbx file;
  const int node = file.node("body", 0, {{"GeometricTranslation", "0,0,5"}});
  const int bone = file.node(
      "bone", 0, {{"Lcl Translation", "1,0,0"}, {"RotationOrder", "2"}, {"InheritType", "2"}});
  const int square =
      file.square(node,
                  "LayerElementUV: 0 {\nMappingInformationType: \"ByPolygonVertex\"\n"
                  "ReferenceInformationType: \"IndexToDirect\"\n" +
                      Fbx::array("UV", "0,0,0.5,0.25") + Fbx::array("UVIndex", "0,1,1,-1") + "}\n");
  const int cluster =
      file.add("Deformer", "", "Cluster", file.add("Deformer", "", "Skin", square), {},
               Fbx::array("Indexes", "1,2") + Fbx::array("Weights", "1,0.5") +
                   Fbx::array("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,-1,0,0,1"));
  file.connect(bone, cluster);
  const int channel = file.add("Deformer", "smile", "BlendShapeChannel",
                               file.add("Deformer", "", "BlendShape", square));
  file.add("Geometry", "", "Shape", channel, {},
           Fbx::array("Indexes", "3") + Fbx::array("Vertices", "0,2,0"));
  const int material = file.add("Material", "skin", "", node, {{"DiffuseColor", "0,0,0"}});
  file.add("Texture", "", "", material, {}, "RelativeFilename: \"skin.png\"\n", "DiffuseColor");
  const int layer = file.take(1.0);
  file.key(layer, bone, "Lcl Translation", "d|Y", {{0, 1}, "0,3", 0x408, {0, 9}});
  file.key(layer, channel, "DeformPercent", "d|DeformPercent", {{0, 1}, "0,100"});
  return file;
}

}  // namespace flounce::testing
