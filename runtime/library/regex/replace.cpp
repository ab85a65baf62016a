// Replacing the matches of regular expressions.
#include "runtime/core/calls/callable.h"
#include "runtime/core/calls/repeated_call.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/library/regex/pattern.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

/// Takes `\1`, `$1` or `${1}` from the start of the text, and gives the group.
std::optional<size_t> takeBackReference(std::string_view& text) {
    const bool inBraces = text.starts_with("${");
    const size_t start = inBraces ? 2 : 1;
    const size_t end = std::min(ascii::skip(text, start, ascii::isDigit), start + 2);
    if (end == start || (inBraces && ascii::at(text, end) != '}')) {
        return std::nullopt;
    }
    const int64_t group = stringToInt(text.substr(start, end - start));
    text.remove_prefix(end + (inBraces ? 1 : 0));
    return group;
}

void expandTemplate(StringBuilder& result, std::string_view text, const Matcher& matcher) {
    while (!text.empty()) {
        const bool isSpecial = text.front() == '\\' || text.front() == '$';
        if (text.starts_with("\\\\") || text.starts_with("\\$")) {
            text.remove_prefix(1);
        } else if (const auto group = isSpecial ? takeBackReference(text) : std::nullopt) {
            result.append(matcher.group(*group));
            continue;
        }
        result.append(text.front());
        text.remove_prefix(1);
    }
}

auto callingBack(const Callable& callback, int64_t flags) {
    return [call = RepeatedCall<1>(callback), flags](StringBuilder& result,
                                                     const Matcher& matcher) mutable {
        const ArrayHandle groups = adopt(matcher.groups(flags));
        const ValueHandle answer = adopt(call(groups.value()));
        checkException();
        const StringHandle text = textOf(answer.get());
        copyBytes(result.extend(text->length), view(text));
    };
}

/// One call's limit for each pattern and subject, and its count of replacements.
class Replacement {
public:
    explicit Replacement(int64_t limit) : limit(static_cast<uint64_t>(limit)) {}

    int64_t count() const { return total; }

    /// `patterns` is one or an array, and `nextSubstitute` is asked once for each. Null on an
    /// error.
    template <typename NextSubstitute>
    StringHandle applyAll(Value patterns, StringHandle subject, NextSubstitute nextSubstitute) {
        Supply supply(patterns);
        for (size_t left = patterns.tag == Tag::Array ? arraySize(patterns.array) : 1;
             left > 0 && subject; --left) {
            const StringHandle source = textOf(supply.next());
            subject = apply(view(source), subject, nextSubstitute());
        }
        return subject;
    }

    /// Maps one subject or an array of them. Failures are left out, and with `filters` so are the
    /// subjects that had no match.
    template <typename Replace>
    ValueHandle mapSubjects(Value subjects, bool filters, Replace replaceIn) {
        const auto replaced = [&](Value subject) {
            const int64_t before = total;
            StringHandle result = replaceIn(textOf(subject));
            return filters && total == before ? StringHandle() : std::move(result);
        };
        if (subjects.tag != Tag::Array) {
            return replaced(subjects);
        }
        ArrayHandle results = adopt(newList());
        for (const auto [key, subject] : entriesOf(subjects.array)) {
            if (StringHandle result = replaced(subject)) {
                arrayAddNew(results.get(), key, result.takeValue());
            }
        }
        return results;
    }

    ValueHandle callBack(Value patterns, const Callable& callback, Value subjects, int64_t flags) {
        return mapSubjects(subjects, false, [&](const StringHandle& subject) {
            return applyAll(patterns, subject, [&] { return callingBack(callback, flags); });
        });
    }

private:
    /// `substitute` adds the replacement for the matcher's current match to a StringBuilder.
    template <typename Substitute>
    StringHandle apply(std::string_view source, const StringHandle& subject,
                       Substitute substitute) {
        const std::shared_ptr<Pattern> pattern = compilePattern(source);
        if (!pattern) {
            return {};
        }
        lastRegexError = RegexError::None;
        const std::string_view text = view(subject);
        Matcher matcher(*pattern, text);
        StringBuilder result;
        size_t done = 0;
        uint64_t count = 0;
        for (; count < limit && matcher.next(); ++count, ++total) {
            if (count == 0) {
                result.reserve(text.size());
            }
            result.append(text.substr(done, matcher.start() - done));
            done = matcher.end();
            substitute(result, matcher);
        }
        if (matcher.hasFailed() || count == 0) {
            return matcher.hasFailed() ? StringHandle() : subject;
        }
        result.append(text.substr(done));
        return adopt(result.take());
    }

    uint64_t limit;
    int64_t total = 0;
};

Result replaceWithTemplates(Arguments arguments, bool filters) {
    if (arguments.is(1, Tag::Array) && !arguments.is(0, Tag::Array)) {
        arguments.failType(0, "must be of type array when argument #2 ($replacement) is an array, "
                              "string given");
    }
    Replacement replacement(arguments.integer(3));
    ValueHandle result =
        replacement.mapSubjects(arguments[2], filters, [&](const StringHandle& subject) {
            Supply templates(arguments[1]);
            StringHandle current;
            return replacement.applyAll(arguments[0], subject, [&] {
                current = textOf(templates.next());
                return [&current](StringBuilder& text, const Matcher& matcher) {
                    expandTemplate(text, view(current), matcher);
                };
            });
        });
    arguments.assign(4, intValue(replacement.count()));
    return result;
}

} // namespace

HOWDAH_FUNCTION(preg_replace, "(array|string $pattern, array|string $replacement, array|string "
                              "$subject, int $limit = -1, &$count = null): array|string|null") {
    return replaceWithTemplates(arguments, false);
}

HOWDAH_FUNCTION(preg_filter, "(array|string $pattern, array|string $replacement, array|string "
                             "$subject, int $limit = -1, &$count = null): array|string|null") {
    return replaceWithTemplates(arguments, true);
}

HOWDAH_FUNCTION(preg_replace_callback,
                "(array|string $pattern, callable $callback, array|string $subject, "
                "int $limit = -1, &$count = null, int $flags = 0): array|string|null") {
    Replacement replacement(arguments.integer(3));
    ValueHandle result = replacement.callBack(arguments[0], Callable(arguments[1]), arguments[2],
                                              arguments.integer(5));
    arguments.assign(4, intValue(replacement.count()));
    return result;
}

HOWDAH_FUNCTION(preg_replace_callback_array,
                "(array $pattern, array|string $subject, int $limit = -1, &$count = null, "
                "int $flags = 0): array|string|null") {
    Replacement replacement(arguments.integer(2));
    ValueHandle subjects = share(arguments[1]);
    for (const auto [pattern, value] : entriesOf(arguments.array(0))) {
        if (!pattern.isString()) {
            arguments.failType(0, "must contain only string patterns as keys");
        }
        const std::optional<Callable> callback = Callable::resolve(dereference(value));
        if (!callback) {
            arguments.failType(0, "must contain only valid callbacks");
        }
        subjects =
            replacement.callBack(pattern.value(), *callback, subjects.get(), arguments.integer(4));
        if (subjects.tag() == Tag::Null) {
            return {};
        }
    }
    arguments.assign(3, intValue(replacement.count()));
    return subjects;
}

} // namespace howdah::runtime
