#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <set>
#include <string_view>
#include <utility>

#include "autorig/anatomy.hpp"
#include "model/bone_words.hpp"

namespace flounce::rigging {
namespace {

using Words = std::set<std::string, std::less<>>;

struct Vocabulary {
  Role role;
  std::string_view whole;    ///< Words that count only by themselves, or with an s after them.
  std::string_view partial;  ///< Those that count inside a longer word too.
};

/// The first entry that fits wins, so `HairIK` is a helper, `ArmSleeve` a sleeve, `足首` (ankle) no
/// `首` (neck), and `眉毛` (eyebrow) no `毛` (hair).
constexpr std::array<Vocabulary, 21> vocabularies{{
    {Role::helper, "ik pole target ctrl ctl control controller mch dummy collider",
     "twist 捩 捻 ダミー 錘 操作"},
    {Role::prop, "chair hairpin", "weapon socket handslot 武器"},
    {Role::face, "brow lash", "eyebrow eyelash 眉 まゆ まつ毛 まつげ 睫"},
    {Role::accessory, "tie string cord strap lace sash obi tasuki himo chain",
     "ribbon necktie earring pendant tassel antenna リボン ネクタイ イヤリング ピアス 紐 ひも "
     "ヒモ 触角 ﾈｸﾀｲ ﾘﾎﾞﾝ necklace ネックレス ペンダント 首飾 腰飾 帯 鎖 チェーン"},
    {Role::hair, "bang mane quiff beard goatee kami",
     "hair fringe ponytail pigtail twintail sidetail braid ahoge maegami yokogami ushirogami "
     "momiage 髪 毛 ヘア もみあげ モミアゲ おさげ お下げ ツインテ ポニテ ポニーテール 三つ編 髭 "
     "ドリル"},
    {Role::sleeves, "sode", "sleeve 袖 そで ソデ スリーブ"},
    {Role::cape, "cape coat robe manto",
     "cloak jacket mantle scarf マント クローク コート ケープ マフラー ﾏﾝﾄ ｺｰﾄ 羽織 上着 "
     "ジャケット"},
    {Role::skirt, "dress hem kilt suso sk skt hakama",
     "skirt apron petticoat スカート ｽｶｰﾄ すかーと 裾 すそ スソ エプロン 袴 ドレス ワンピ 前垂 裙"},
    {Role::tail, "tail ltail rtail", "shippo sippo 尾 しっぽ シッポ テール"},
    {Role::ears, "ear lear leftear rightear", "mimi 耳 みみ ミミ"},
    {Role::helper, "roll helper", "補助"},
    {Role::prop, "sword shield knife gun prop", ""},
    {Role::digit, "toe index ring little claw", "finger thumb pinky 指 つま先 爪先"},
    {Role::face, "eye lid lip jaw chin nose cheek face facial",
     "eyelid tongue teeth mouth 目 舌 歯 顎 あご 口 頬"},
    {Role::flesh, "bust butt belly", "breast boob 乳 おっぱい 左胸 右胸"},
    {Role::extremity, "hand foot feet paw hoof wrist ankle lefthand righthand", "手首 足首"},
    {Role::arm, "arm elbow wing",
     "forearm upperarm lowerarm uparm shoulder clavicle 腕 肩 ひじ 肘 翼 羽"},
    {Role::leg, "leg shin calf knee", "thigh upperleg lowerleg upleg 足 脚 ひざ 膝"},
    {Role::head, "head skull", "頭"},
    {Role::trunk, "hip pelvis waist chest torso neck tummy abdomen",
     "spine 上半身 下半身 腰 首 胸 センター"},
    {Role::accessory, "spring swing dangle", "揺"},
}};

/// An exporter's prefix is just more words, which mean nothing.
Words words_of(std::string_view name) {
  const std::vector<std::string> words = split_bone_name(name);
  return {words.begin(), words.end()};
}

template <typename Fits>
bool any_term(std::string_view terms, const Fits& fits) {
  return std::ranges::any_of(std::views::split(terms, ' '), [&](const auto& term) {
    return fits(std::string_view(term.begin(), term.end()));
  });
}

bool speaks_of(const Words& words, const Vocabulary& vocabulary) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    const std::string_view singular = word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
    return any_term(vocabulary.whole,
                    [&](std::string_view term) { return term == word || term == singular; }) ||
           any_term(vocabulary.partial,
                    [&](std::string_view term) { return word.find(term) != word.npos; });
  });
}

Role role_of(const Words& words) {
  const auto found = std::ranges::find_if(
      vocabularies, [&](const Vocabulary& vocabulary) { return speaks_of(words, vocabulary); });
  return found != vocabularies.end() ? found->role : Role::unknown;
}

/// The words in every skinned bone's name, such as the character's own in `Tails_LeftArm`. They
/// say nothing if the rest of the names tell of a body.
Words idle_words(std::span<const Words> names, const Anatomy& anatomy) {
  std::optional<Words> shared;
  for (Index bone = 0; bone < names.size(); ++bone) {
    if (anatomy.bones[bone].weighted && !anatomy.bones[bone].holds_mesh) {
      shared = shared.value_or(names[bone]);
      std::erase_if(*shared, [&](const std::string& word) { return !names[bone].contains(word); });
    }
  }
  const Words idle = shared.value_or(Words{});
  const bool has_limbs = std::ranges::any_of(names, [&](Words words) {
    std::erase_if(words, [&](const std::string& word) { return idle.contains(word); });
    return role_of(words) == Role::arm || role_of(words) == Role::leg;
  });
  return has_limbs ? idle : Words{};
}

}  // namespace

Role role_of_name(std::string_view name) { return role_of(words_of(name)); }

void find_roles_by_name(const Model& model, Anatomy& anatomy) {
  std::vector<Words> names;
  names.reserve(model.bones.size());
  for (const Bone& bone : model.bones) {
    names.push_back(words_of(bone.name));
  }
  const Words idle = idle_words(names, anatomy);
  for (Index bone = 0; bone < names.size(); ++bone) {
    std::erase_if(names[bone], [&](const std::string& word) { return idle.contains(word); });
    Role& role = anatomy.bones[bone].role = role_of(names[bone]);
    if (role == Role::tail && anatomy.is_under(bone, Role::head)) {
      role = Role::hair;  // As in `Twin_Tail_L`.
    } else if (is_frame(role) && anatomy.is_under(bone, Role::extremity)) {
      role = Role::digit;  // As in `LeftHandMiddle1`.
    }
  }
}

}  // namespace flounce::rigging
