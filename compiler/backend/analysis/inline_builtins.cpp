// The table of the builtins that are computed in place.
#include "compiler/backend/analysis/inline_builtins.h"

#include <algorithm>
#include <array>

namespace howdah::backend {
namespace {

using Kind = InlineBuiltin::Kind;

constexpr auto inlineBuiltins = std::to_array<InlineBuiltin>({
    {"min", Kind::Minimum, 2},
    {"max", Kind::Maximum, 2},
    {"abs", Kind::Magnitude, 1},
    {"intdiv", Kind::Quotient, 2},
    {"pow", Kind::Power, 2},
    {"round", Kind::Round, 1},
    {"sqrt", Kind::Library, 1},
    {"floor", Kind::Library, 1},
    {"ceil", Kind::Library, 1},
    {"sin", Kind::Library, 1},
    {"cos", Kind::Library, 1},
    {"tan", Kind::Library, 1},
    {"atan", Kind::Library, 1},
    {"exp", Kind::Library, 1},
    {"log", Kind::Library, 1},
    {"atan2", Kind::Library, 2},
    {"hypot", Kind::Library, 2},
    {"fmod", Kind::Remainder, 2},
    {"count", Kind::Count, 1},
    {"sizeof", Kind::Count, 1},
    {"strlen", Kind::Length, 1},
    {"ord", Kind::CodeOfByte, 1},
    {"chr", Kind::ByteOfCode, 1},
    {"ctype_digit", Kind::ByteTest, 1, "09"},
    {"ctype_alpha", Kind::ByteTest, 1, "azAZ"},
    {"ctype_alnum", Kind::ByteTest, 1, "azAZ09"},
    {"ctype_lower", Kind::ByteTest, 1, "az"},
    {"ctype_upper", Kind::ByteTest, 1, "AZ"},
    {"ctype_space", Kind::ByteTest, 1, "\t\r  "},
});

} // namespace

const InlineBuiltin* findInlineBuiltin(std::string_view name, size_t argumentCount) {
    const auto* found = std::ranges::find(inlineBuiltins, name, &InlineBuiltin::name);
    if (found == inlineBuiltins.end()) {
        return nullptr;
    }
    const bool takesMore = found->kind == Kind::Minimum || found->kind == Kind::Maximum;
    const bool fits = takesMore ? argumentCount >= found->arity : argumentCount == found->arity;
    return fits ? found : nullptr;
}

} // namespace howdah::backend
