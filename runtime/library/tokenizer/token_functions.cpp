// `token_get_all` and PhpToken.
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/library/builtin.h"
#include "runtime/library/spl/support.h"
#include "runtime/library/tokenizer/tokens.h"

namespace howdah::runtime {
namespace {

std::vector<SourceToken> tokensOfArgument(Arguments arguments) {
    if ((arguments.integer(1) & 1) != 0) {
        arguments.failValue(1, "is TOKEN_PARSE, which Howdah does not support");
    }
    return tokenizeSource(arguments.text(0));
}

/// It consumes the values: the id, text, line and position.
void fillToken(Object* token, std::initializer_list<Value> values) {
    Value* slot = slotsOf(token).data();
    for (const Value value : values) {
        replace(*dereference(slot++), value);
    }
}

ValueHandle tokenProperty(Arguments arguments, std::string_view name) {
    return adopt(readProperty(arguments.self(), internString(name), nullptr));
}

bool tokenMatches(Arguments arguments, Value kind, std::string_view complaint) {
    if (kind.tag == Tag::Int) {
        return tokenProperty(arguments, "id")->integer == kind.integer;
    }
    if (kind.tag != Tag::String) {
        arguments.failType(0, complaint);
    }
    return stringsEqual(tokenProperty(arguments, "text")->string, kind.string);
}

} // namespace

HOWDAH_FUNCTION(token_get_all, "(string $code, int $flags = 0): array") {
    ArrayHandle list = adopt(newList());
    for (const auto& [id, text, line] : tokensOfArgument(arguments)) {
        const Value spelling = newStringValue(text);
        arrayAppend(list.get(),
                    id < firstNamedToken
                        ? spelling
                        : arrayValue(newTuple({intValue(id), spelling, intValue(line)})));
    }
    return list;
}

HOWDAH_FUNCTION(token_name, "(int $id): string") {
    const std::string_view name = nameOfToken(arguments.integer(0));
    return name.empty() ? "UNKNOWN" : name;
}

HOWDAH_CLASS(PhpToken, R"(class PhpToken implements Stringable {
    int $id; string $text; int $line; int $pos; })")

HOWDAH_METHOD(PhpToken, tokenize, "static (string $code, int $flags = 0): array") {
    ArrayHandle list = adopt(newList());
    for (const auto& [id, text, line] : tokensOfArgument(arguments)) {
        Object* token = newObject(arguments.calledClass());
        arrayAppend(list.get(), objectValue(token));
        fillToken(token, {intValue(id), newStringValue(text), intValue(line),
                          intValue(text.data() - arguments.text(0).data())});
    }
    return list;
}

HOWDAH_METHOD(PhpToken, __construct,
              "final (int $id, string $text, int $line = -1, int $pos = -1)") {
    fillToken(arguments.self(), {arguments[0], retain(arguments[1]), arguments[2], arguments[3]});
    return {};
}

HOWDAH_METHOD(PhpToken, is, "($kind): bool") {
    if (!arguments.is(0, Tag::Array)) {
        return tokenMatches(arguments, arguments[0], "must be of type string|int|array");
    }
    for (const auto [key, kind] : entriesOf(arguments.array(0))) {
        if (tokenMatches(arguments, dereference(kind),
                         "must only have elements of type string or int")) {
            return true;
        }
    }
    return false;
}

HOWDAH_METHOD(PhpToken, isIgnorable, "(): bool") {
    const std::string_view name = nameOfToken(tokenProperty(arguments, "id")->integer);
    return name == "T_WHITESPACE" || name.ends_with("COMMENT") || name == "T_OPEN_TAG";
}

HOWDAH_METHOD(PhpToken, getTokenName, "(): ?string") {
    const int64_t id = tokenProperty(arguments, "id")->integer;
    if (id < firstNamedToken) {
        return byteString(static_cast<unsigned char>(id));
    }
    return nameOfToken(id).empty() ? Result() : Result(nameOfToken(id));
}

HOWDAH_METHOD(PhpToken, __toString, "(): string") {
    return tokenProperty(arguments, "text");
}

} // namespace howdah::runtime
