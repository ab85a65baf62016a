// Reads PHP's serialization format.
#include "runtime/core/calls/call.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/short_numbers.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/variables/serialization.h"

#include <limits>
#include <string>
#include <vector>

namespace howdah::runtime {

/// Every value is read into an element of an array, where a back-reference can find it again. An
/// object's properties are read into an array too, and move into the object at the end.
struct UnserializeState {
    struct Element {
        ArrayHandle array;
        ValueHandle key;

        Value& slot() const {
            return *arraySlot(array.get(), key.tag() == Tag::Int ? Key::ofInt(key->integer)
                                                                 : Key::ofString(key->string));
        }
    };

    struct PendingObject {
        ObjectHandle object;
        ArrayHandle data;
        abi::Function* unserialize;
        abi::Function* wakeUp;
        bool holdsDestructor;
    };

    std::vector<Element> elements;
    std::vector<PendingObject> objects; ///< In the order in which they were completed.
    size_t restoredCount = 0;
    std::optional<std::vector<std::string>> allowedClasses;
    int64_t maximumDepth = 4096;
};

namespace {

/// Set while a `Serializable::unserialize` method runs.
UnserializeState* lentUnserializeState = nullptr;

constexpr size_t usualElementCount = 32;

struct Malformed {
    size_t offset;
};

bool isClassNameByte(char byte) {
    return ascii::isAlphanumeric(byte) || byte == '_' || byte == '\\' ||
           static_cast<uint8_t>(byte) >= 0x80;
}

class ValueReader {
public:
    using Element = UnserializeState::Element;

    ValueReader(std::string_view text, size_t offset, UnserializeState& state)
        : text(text), at(offset), state(state) {}

    size_t offset() const { return at; }

    void readInto(const Element& element) {
        checkStack();
        start = at;
        const char kind = ascii::at(text, at);
        if (kind != 'R') {
            state.elements.push_back(element);
        }
        static constexpr ByteSet isCompound("RraOCE");
        if (!isCompound(kind)) {
            return store(element, readScalar());
        }
        ++at;
        expect(":");
        if (kind == 'R' || kind == 'r') {
            store(element, readBackReference(kind == 'R'));
        } else if (kind == 'a') {
            const ArrayHandle array = adopt(newList());
            store(element, array);
            readEntries(array);
        } else if (kind == 'E') {
            store(element, readEnumCase());
        } else {
            readObject(element, kind == 'C');
        }
    }

private:
    static void store(const Element& element, ValueHandle value) {
        replace(element.slot(), value.take());
    }

    [[gnu::always_inline]] bool accept(std::string_view expected) {
        const bool matches = text.substr(at).starts_with(expected);
        at += matches ? expected.size() : 0;
        return matches;
    }

    /// A mistake in a value's heading is reported at its start.
    [[gnu::always_inline]] void expect(std::string_view expected) {
        if (!accept(expected)) {
            throw Malformed{start};
        }
    }

    void expectHere(char byte) {
        if (!accept({&byte, 1})) {
            throw Malformed{at};
        }
    }

    NumericPrefix readNumber() {
        const size_t end = ascii::skip(text, at, ascii::isDigit);
        if (ascii::at(text, end) == ':' || ascii::at(text, end) == ';') {
            if (const Value number = parseShortNumber(text.substr(at, end - at));
                number.tag == Tag::Int) {
                return {number, false, false, end - std::exchange(at, end)};
            }
        }
        const NumericPrefix prefix = parseNumericPrefix(text.substr(at));
        if (prefix.length == 0 || ascii::isSpace(text[at])) {
            throw Malformed{start};
        }
        at += prefix.length;
        return prefix;
    }

    [[gnu::always_inline]] size_t readCount(std::string_view end) {
        const Value count = readNumber().number;
        if (count.tag != Tag::Int || count.integer < 0) {
            throw Malformed{start};
        }
        expect(end);
        return static_cast<size_t>(count.integer);
    }

    std::string_view readQuoted(char end) {
        const size_t length = readCount(":\"");
        if (length > text.size() - at) {
            throw Malformed{start + 2};
        }
        const std::string_view bytes = text.substr(std::exchange(at, at + length), length);
        expectHere('"');
        expectHere(end);
        return bytes;
    }

    Value readInt() {
        const NumericPrefix prefix = readNumber();
        if (prefix.overflowed) {
            runningBuiltin().warn("Numerical result out of range");
            return intValue(saturateFloatToInt(prefix.number.real));
        }
        if (prefix.number.tag != Tag::Int) {
            throw Malformed{start};
        }
        return prefix.number;
    }

    double readFloat() {
        if (accept("NAN")) {
            return std::numeric_limits<double>::quiet_NaN();
        }
        const double sign = ascii::at(text, at) == '-' ? -1 : 1;
        if (accept("INF") || accept("-INF")) {
            return sign * std::numeric_limits<double>::infinity();
        }
        const std::string_view rest = text.substr(at);
        return stringToFloat(rest.substr(0, readNumber().length));
    }

    ValueHandle readScalar() {
        start = at;
        Value value = nullValue();
        if (accept("s:")) {
            return adopt(newString(readQuoted(';')));
        }
        if (accept("i:")) {
            value = readInt();
        } else if (accept("d:")) {
            value = floatValue(readFloat());
        } else if (accept("b:0") || accept("b:1")) {
            value = boolValue(text[at - 1] == '1');
        } else if (ascii::at(text, at) == '}') {
            runningBuiltin().warn("Unexpected end of serialized data");
            throw Malformed{at};
        } else {
            expect("N");
        }
        expect(";");
        return adopt(value);
    }

    ValueHandle readBackReference(bool asReference) {
        const size_t number = readCount(";");
        if (number == 0 || number > state.elements.size() || !state.elements[number - 1].array) {
            throw Malformed{at};
        }
        Value& slot = state.elements[number - 1].slot();
        if (asReference) {
            return share(makeReference(slot));
        }
        if (dereference(slot).tag != Tag::Object) {
            throw Malformed{at};
        }
        return share(dereference(slot));
    }

    void readEntries(const ArrayHandle& entries) {
        size_t left = readCount(":{");
        if (left > 0 && ++depth > state.maximumDepth && state.maximumDepth > 0) {
            runningBuiltin().warn(
                "Maximum depth of ", state.maximumDepth,
                " exceeded. The depth limit can be "
                "changed using the max_depth unserialize() option or the unserialize_max_depth ini setting");
            throw Malformed{at};
        }
        for (; left > 0; --left) {
            const Element element{entries, readScalar()};
            if (element.key.tag() != Tag::Int && element.key.tag() != Tag::String) {
                throw Malformed{at};
            }
            readInto(element);
            depth -= left == 1 ? 1 : 0;
        }
        expectHere('}');
    }

    template <typename... Parts>
    [[noreturn]] static void refuse(size_t offset, const Parts&... parts) {
        runningBuiltin().warn(parts...);
        throw Malformed{offset};
    }

    ValueHandle readEnumCase() {
        const size_t heading = start;
        const std::string_view name = readQuoted(';');
        const size_t colon = name.find(':');
        if (colon == notFound) {
            refuse(heading, "Invalid enum name '", name, "' (missing colon)");
        }
        const std::string_view className = name.substr(0, colon);
        const std::string_view caseName = name.substr(colon + 1);
        const Class* type = findClass(className);
        if (type == nullptr || !type->isEnum()) {
            refuse(heading, "Class '", className,
                   type == nullptr ? "' not found" : "' is not an enum");
        }
        ClassConstant* constant = type->constants.find(caseName);
        if (constant == nullptr) {
            refuse(at, "Undefined constant ", className, "::", caseName);
        }
        if (!constant->declaration->isCase) {
            refuse(at, className, "::", caseName, " is not an enum case");
        }
        return share(valueOf(*constant));
    }

    ObjectHandle instantiate(std::string_view name) const {
        const auto& allowed = state.allowedClasses;
        const bool isAllowed = !allowed || std::ranges::count(*allowed, ascii::lowered(name)) > 0;
        Class* type = isAllowed ? findClass(name) : nullptr;
        if (type == nullptr) {
            ObjectHandle object = adopt(newObject(builtinClass(incompleteClassName)));
            arraySet(writableDynamicProperties(object.get()), incompleteClassProperty,
                     newStringValue(name));
            return object;
        }
        if (!type->native.isSerializable || type->isEnum() ||
            type->has(abi::modifier::isAnonymous)) {
            throwNew("Exception", "Unserialization of '", type->displayName(), "' is not allowed");
        }
        return adopt(newObject(type));
    }

    void readCustom(Object* object) {
        const size_t length = readCount(":{");
        if (length >= text.size() - at) {
            warn("Insufficient data for unserializing - ", length, " required, ", text.size() - at,
                 " present");
            throw Malformed{at};
        }
        const StringHandle data = adopt(newString(text.substr(at, length)));
        at += length;
        expectHere('}');
        if (!instanceOf(object, "Serializable")) {
            return warn("Class ", object->type->name, " has no unserializer");
        }
        const Deferred restore([before = std::exchange(lentUnserializeState, &state)] {
            lentUnserializeState = before;
        });
        release(callMethod(object, "unserialize", {data.value()}));
    }

    void readObject(const Element& element, bool isCustom) {
        const std::string_view name = readQuoted(':');
        if (name.empty() || name.front() == '\\' || !std::ranges::all_of(name, isClassNameByte)) {
            throw Malformed{start + 2};
        }
        const ObjectHandle object = instantiate(name);
        store(element, object);
        if (isCustom) {
            return readCustom(object.get());
        }
        abi::Function* unserialize = findMethod(object->type, "__unserialize");
        abi::Function* wakeUp = findMethod(object->type, "__wakeup");
        if (unserialize == nullptr && instanceOf(object.get(), "Serializable")) {
            warn("Erroneous data format for unserializing '", object->type->name, "'");
            throw Malformed{at};
        }
        // An object that never wakes up is not destructed either.
        const bool holdsDestructor =
            (unserialize != nullptr || wakeUp != nullptr) && hasPendingDestructor(object.get());
        object->header.info |= holdsDestructor ? block_flag::destructed : 0;
        const ArrayHandle data = adopt(newList());
        readEntries(data);
        state.objects.push_back({object, data, unserialize, wakeUp, holdsDestructor});
    }

    std::string_view text;
    size_t at;
    UnserializeState& state;
    size_t start = 0; ///< Of the value that is being read.
    int64_t depth = 0;
};

void restorePendingProperties(UnserializeState& state) {
    while (state.restoredCount < state.objects.size()) {
        const UnserializeState::PendingObject pending = state.objects[state.restoredCount++];
        if (pending.unserialize != nullptr) {
            continue;
        }
        for (const auto [key, value] : entriesOf(pending.data.get())) {
            restoreProperty(pending.object.get(), textOf(key.value()).get(), value);
        }
    }
}

void applyOptions(Arguments arguments, UnserializeState& state) {
    if (const Value* option = arrayFind(arguments.array(1), "allowed_classes")) {
        const Value classes = dereference(*option);
        if (classes.tag != Tag::Array && classes.tag != Tag::Bool) {
            throwTypeError(
                R"(unserialize(): Option "allowed_classes" must be of type array|bool, )",
                typeName(classes), " given");
        }
        if (classes.tag == Tag::Array || classes.integer == 0) {
            std::vector<std::string>& names = state.allowedClasses.emplace();
            for (const auto [key, name] :
                 entriesOf(classes.tag == Tag::Array ? classes.array : emptyArray())) {
                names.push_back(ascii::lowered(view(textOf(name))));
            }
        }
    }
    if (const Value* option = arrayFind(arguments.array(1), "max_depth")) {
        const Value depth = dereference(*option);
        if (depth.tag != Tag::Int) {
            throwTypeError(R"(unserialize(): Option "max_depth" must be of type int, )",
                           typeName(depth), " given");
        }
        if (depth.integer < 0) {
            throwValueError(R"(unserialize(): Option "max_depth" must be greater than 0)");
        }
        state.maximumDepth = depth.integer;
    }
}

} // namespace

Unserializer::Unserializer() : state(lentUnserializeState) {
    if (state == nullptr) {
        own = std::make_unique<UnserializeState>();
        state = own.get();
        state->elements.reserve(usualElementCount);
    }
}

Unserializer::~Unserializer() = default;

std::optional<ValueHandle> Unserializer::read(std::string_view text, size_t& offset) {
    const UnserializeState::Element root{adopt(newList(1)), adopt(intValue(0))};
    ValueReader reader(text, offset, *state);
    const size_t earlierCount = state->elements.size();
    try {
        reader.readInto(root);
    } catch (const Malformed& malformed) {
        // What was half read keeps its numbers, but cannot be referred to.
        std::fill(state->elements.begin() + static_cast<ptrdiff_t>(earlierCount),
                  state->elements.end(), UnserializeState::Element());
        offset = malformed.offset;
        return std::nullopt;
    }
    offset = reader.offset();
    restorePendingProperties(*state);
    return share(dereference(root.slot()));
}

void Unserializer::finish() {
    if (!own) {
        return;
    }
    own->elements.clear();
    for (UnserializeState::PendingObject& pending : std::exchange(own->objects, {})) {
        Object* object = pending.object.get();
        if (pending.unserialize != nullptr) {
            release(callMethod(object, pending.unserialize, {pending.data.value()}));
        } else if (pending.wakeUp != nullptr) {
            pending.data.reset();
            release(callMethod(object, pending.wakeUp));
        }
        object->header.info &= pending.holdsDestructor ? ~block_flag::destructed : ~0U;
    }
    own->restoredCount = 0;
}

HOWDAH_FUNCTION(unserialize, "(string $data, array $options = []): mixed") {
    const std::string_view text = arguments.text(0);
    Unserializer unserializer;
    applyOptions(arguments, unserializer.sharedState());
    size_t offset = 0;
    std::optional<ValueHandle> value = unserializer.read(text, offset);
    if (!value) {
        if (!text.empty()) {
            arguments.warn("Error at offset ", offset, " of ", text.size(), " bytes");
        }
        return false;
    }
    if (offset < text.size()) {
        arguments.warn("Extra data starting at offset ", offset, " of ", text.size(), " bytes");
    }
    unserializer.finish();
    return std::move(*value);
}

} // namespace howdah::runtime
