// Compiles patterns and runs them, with PCRE2 and its JIT.
#include "runtime/library/regex/pattern.h"

#include "runtime/core/arrays/storage.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/core/values/string_cells.h"
#include "runtime/library/regex/limits.h"
#include "runtime/library/strings/pieces.h"

#include <string>
#include <unordered_map>
#include <vector>

#define PCRE2_CODE_UNIT_WIDTH 8
#define PCRE2_STATIC
#include <pcre2.h>
#include <ranges>

namespace howdah::runtime {

struct Pattern {
    std::string source;
    std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> code{nullptr, pcre2_code_free};
    std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data{nullptr,
                                                                        pcre2_match_data_free};
    std::vector<String*> names; ///< One for each group.
    bool hasNames = false;
    bool isUtf = false;
    bool isJitted = false;
};

namespace {

// PHP's defaults.
constexpr size_t mostCachedPatterns = 4096;
constexpr size_t firstJitStackSize = size_t{32} * 1024;
constexpr size_t largestJitStackSize = size_t{192} * 1024;

struct BadPattern {
    std::string reason;
};

PCRE2_SPTR unitsOf(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.data());
}

/// The index of the delimiter that closes the one at the start.
size_t findClosingDelimiter(std::string_view source) {
    const char opening = source.front();
    if (ascii::isAlphanumeric(opening) || opening == '\\' || opening == '\0') {
        throw BadPattern{"Delimiter must not be alphanumeric, backslash, or NUL byte"};
    }
    const size_t bracket = std::string_view("([{<").find(opening);
    const char closing = bracket != notFound ? ")]}>"[bracket] : opening;
    size_t depth = 1;
    for (size_t at = 1; at < source.size(); ++at) {
        if (source[at] == '\\') {
            ++at;
        } else if (source[at] == closing) {
            if (--depth == 0) {
                return at;
            }
        } else if (source[at] == opening) {
            ++depth;
        }
    }
    throw BadPattern{joined("No ending ", bracket != notFound ? "matching " : "", "delimiter '",
                            closing, "' found")};
}

uint32_t optionsOf(std::string_view modifiers) {
    constexpr std::string_view letters = "imnsxADUuJ";
    constexpr std::array<uint32_t, letters.size()> bits = {
        PCRE2_CASELESS,        PCRE2_MULTILINE, PCRE2_NO_AUTO_CAPTURE, PCRE2_DOTALL,
        PCRE2_EXTENDED,        PCRE2_ANCHORED,  PCRE2_DOLLAR_ENDONLY,  PCRE2_UNGREEDY,
        PCRE2_UTF | PCRE2_UCP, PCRE2_DUPNAMES};
    uint32_t options = 0;
    for (const char modifier : modifiers) {
        if (const size_t index = letters.find(modifier); index != notFound) {
            options |= bits[index];
        } else if (modifier == '\0') {
            throw BadPattern{"NUL byte is not a valid modifier"};
        } else if (!ByteSet("SX \n\r")(modifier)) {
            throw BadPattern{joined("Unknown modifier '", modifier, "'")};
        }
    }
    return options;
}

template <typename Fact>
Fact factOf(const Pattern& pattern, uint32_t what) {
    Fact fact{};
    pcre2_pattern_info(pattern.code.get(), what, static_cast<void*>(&fact));
    return fact;
}

/// Each entry of PCRE2's table is a group's number, high byte first, and its name.
void readGroupNames(Pattern& pattern) {
    pattern.names.resize(factOf<uint32_t>(pattern, PCRE2_INFO_CAPTURECOUNT) + 1);
    const auto* entry = factOf<PCRE2_SPTR>(pattern, PCRE2_INFO_NAMETABLE);
    for (auto left = factOf<uint32_t>(pattern, PCRE2_INFO_NAMECOUNT); left > 0; --left) {
        pattern.names[entry[0] << 8 | entry[1]] =
            internString(reinterpret_cast<const char*>(entry + 2));
        pattern.hasNames = true;
        entry += factOf<uint32_t>(pattern, PCRE2_INFO_NAMEENTRYSIZE);
    }
}

std::shared_ptr<Pattern> buildPattern(std::string_view source) {
    auto pattern = std::make_shared<Pattern>();
    pattern->source = source;
    source.remove_prefix(ascii::skip(source, 0, ascii::isSpace));
    if (source.empty()) {
        throw BadPattern{"Empty regular expression"};
    }
    const size_t end = findClosingDelimiter(source);
    int error = 0;
    size_t offset = 0;
    pattern->code.reset(pcre2_compile(unitsOf(source) + 1, end - 1,
                                      optionsOf(source.substr(end + 1)), &error, &offset, nullptr));
    if (!pattern->code) {
        std::array<PCRE2_UCHAR, 256> message{};
        pcre2_get_error_message(error, message.data(), message.size());
        throw BadPattern{
            joined("Compilation failed: ", reinterpret_cast<const char*>(message.data()),
                   " at offset ", offset)};
    }
    pcre2_jit_compile(pattern->code.get(), PCRE2_JIT_COMPLETE);
    pattern->isJitted = factOf<size_t>(*pattern, PCRE2_INFO_JITSIZE) > 0;
    pattern->isUtf = (factOf<uint32_t>(*pattern, PCRE2_INFO_ALLOPTIONS) & PCRE2_UTF) != 0;
    pattern->data.reset(pcre2_match_data_create_from_pattern(pattern->code.get(), nullptr));
    readGroupNames(*pattern);
    return pattern;
}

pcre2_match_context* matchContext() {
    static pcre2_match_context* context = nullptr;
    static std::optional<RegexLimits> applied;
    if (context == nullptr) {
        context = pcre2_match_context_create(nullptr);
        pcre2_jit_stack_assign(
            context, nullptr,
            pcre2_jit_stack_create(firstJitStackSize, largestJitStackSize, nullptr));
    }
    if (applied != regexLimits) [[unlikely]] {
        applied = regexLimits;
        pcre2_set_match_limit(context, static_cast<uint32_t>(regexLimits.backtracks));
        pcre2_set_depth_limit(context, static_cast<uint32_t>(regexLimits.depth));
    }
    return context;
}

RegexError errorOfOutcome(int outcome) {
    switch (outcome) {
    case PCRE2_ERROR_MATCHLIMIT:
        return RegexError::BacktrackLimit;
    case PCRE2_ERROR_DEPTHLIMIT:
        return RegexError::RecursionLimit;
    case PCRE2_ERROR_BADUTFOFFSET:
        return RegexError::BadUtf8Offset;
    case PCRE2_ERROR_JIT_STACKLIMIT:
        return RegexError::JitStackLimit;
    default:
        const bool isUtf8 = outcome <= PCRE2_ERROR_UTF8_ERR1 && outcome >= PCRE2_ERROR_UTF8_ERR21;
        return isUtf8 ? RegexError::BadUtf8 : RegexError::Internal;
    }
}

} // namespace

std::shared_ptr<Pattern> compilePattern(std::string_view source) {
    static auto& cache = *new std::unordered_map<std::string_view, std::shared_ptr<Pattern>>;
    // A literal pattern comes from the same address each time, which is cheaper than a hash.
    static auto& recent = *new std::array<std::shared_ptr<Pattern>, 127>;
    std::shared_ptr<Pattern>& last =
        recent[reinterpret_cast<uintptr_t>(source.data()) % recent.size()];
    if (last && last->source == source) {
        return last;
    }
    if (const auto found = cache.find(source); found != cache.end()) {
        last = found->second;
        return last;
    }
    if (cache.size() >= mostCachedPatterns) {
        cache.clear();
    }
    std::string reason;
    try {
        const std::shared_ptr<Pattern> pattern = buildPattern(source);
        return cache.emplace(pattern->source, pattern).first->second;
    } catch (BadPattern& bad) {
        reason = std::move(bad.reason);
    }
    lastRegexError = RegexError::Internal;
    runningBuiltin().warn(reason);
    return nullptr;
}

bool Matcher::next() {
    // The JIT's own entry skips the checks of the subject, which the first search makes.
    const bool isChecked = !pattern.isUtf || (options & PCRE2_NO_UTF_CHECK) != 0;
    const auto search = pattern.isJitted && isChecked ? pcre2_jit_match : pcre2_match;
    const int outcome = search(pattern.code.get(), unitsOf(subject), subject.size(), offset,
                               options, pattern.data.get(), matchContext());
    bounds = pcre2_get_ovector_pointer(pattern.data.get());
    if (outcome == PCRE2_ERROR_NOMATCH) {
        return false;
    }
    if (outcome < 0 || end() < start() || start() < offset) {
        lastRegexError = errorOfOutcome(outcome);
        failed = true;
        return false;
    }
    matched = static_cast<size_t>(outcome);
    offset = end();
    options = PCRE2_NO_UTF_CHECK | (start() == end() ? PCRE2_NOTEMPTY_ATSTART : 0);
    return true;
}

size_t Matcher::groupCount() const {
    return pattern.names.size();
}

bool Matcher::tookPart(size_t index) const {
    return index < matched && bounds[2 * index] != PCRE2_UNSET;
}

std::string_view Matcher::group(size_t index) const {
    if (!tookPart(index)) {
        return "";
    }
    return subject.substr(bounds[2 * index], bounds[2 * index + 1] - bounds[2 * index]);
}

String* Matcher::groupName(size_t index) const {
    return pattern.names[index];
}

const char* Matcher::mark() const {
    return reinterpret_cast<const char*>(pcre2_get_mark(pattern.data.get()));
}

Value Matcher::groupValue(size_t index, int64_t flags) const {
    const bool asNull = !tookPart(index) && (flags & regex_flag::unmatchedAsNull) != 0;
    const Value text = asNull ? nullValue() : newStringValue(group(index));
    if ((flags & regex_flag::offsetCapture) == 0) {
        return text;
    }
    return withOffset(text, groupOffset(index));
}

Array* Matcher::groups(int64_t flags) const {
    const size_t count = (flags & regex_flag::unmatchedAsNull) != 0 ? groupCount() : matched;
    if (flags == 0 && !pattern.hasNames && mark() == nullptr) {
        return newListFrom(count, std::views::iota(size_t{0}, count), [this](size_t index) {
            return stringValue(newStringInline(group(index)));
        });
    }
    Array* groups = pattern.hasNames ? newHash(2 * count) : newList(count);
    for (size_t index = 0; index < count; ++index) {
        const Value value = groupValue(index, flags);
        // Of the groups that share a name, one that took no part never hides another.
        String* name = groupName(index);
        if (name != nullptr && (tookPart(index) || arrayFindExact(groups, name) == nullptr)) {
            arraySet(groups, Key::exact(name), retain(value));
        }
        arrayAppend(groups, value);
    }
    if (mark() != nullptr) {
        arraySet(groups, "MARK", newStringValue(mark()));
    }
    return groups;
}

Value withOffset(Value text, int64_t offset) {
    return arrayValue(newListOf(std::array{text, intValue(offset)}));
}

HOWDAH_RUNTIME_CONSTANT(PCRE_VERSION) {
    return internString(joined(PCRE2_MAJOR, ".", PCRE2_MINOR));
}

HOWDAH_RUNTIME_CONSTANT(PCRE_VERSION_MAJOR) {
    return PCRE2_MAJOR;
}

HOWDAH_RUNTIME_CONSTANT(PCRE_VERSION_MINOR) {
    return PCRE2_MINOR;
}

HOWDAH_CONSTANT(PCRE_JIT_SUPPORT, "true")

} // namespace howdah::runtime
