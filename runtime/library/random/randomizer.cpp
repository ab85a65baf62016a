// Random\Randomizer.
#include "runtime/core/objects/object.h"
#include "runtime/library/random/engine.h"
#include "runtime/library/spl/support.h"
#include "runtime/library/strings/pieces.h"

#include <bit>
#include <cmath>

namespace howdah::runtime {
namespace {

Object* engineOf(Arguments arguments) {
    const Value engine = dereference(slotsOf(arguments.self()).front());
    if (engine.tag != Tag::Object) {
        throwError("Typed property Random\\Randomizer::$engine must not be accessed before "
                   "initialization");
    }
    return engine.object;
}

template <typename Bits>
Bits drawBits(Object* engine) {
    Bits bits = 0;
    for (size_t filled = 0; filled < sizeof bits;) {
        const RandomBytes bytes = drawFromEngine(engine);
        bits |= static_cast<Bits>(bytes.bits) << (8 * filled);
        filled += bytes.count;
    }
    return bits;
}

template <typename Bits>
Bits drawFromEngineUpTo(Object* engine, Bits most) {
    return drawUpTo(most, [engine] { return drawBits<Bits>(engine); });
}

RangeDraw rangesOf(Arguments arguments) {
    return [engine = engineOf(arguments)](int64_t least, int64_t most) {
        const uint64_t width = widthOfRange(least, most);
        return offsetFrom(least, width <= UINT32_MAX
                                     ? drawFromEngineUpTo(engine, static_cast<uint32_t>(width))
                                     : drawFromEngineUpTo(engine, width));
    };
}

/// Goualard's γ-section: equally spaced floats, counted from the end that is further from zero.
class FloatGrid {
public:
    FloatGrid(double least, double most)
        : startsAtMost(std::fabs(least) <= std::fabs(most)), start(startsAtMost ? most : least),
          end(startsAtMost ? least : most),
          step(std::nextafter(start, startsAtMost ? -INFINITY : INFINITY) - start) {
        const double low = least / std::fabs(step);
        const double high = most / std::fabs(step);
        const double span = high - low;
        const double lost = startsAtMost ? -low - (span - high) : high - (span + low);
        steps = static_cast<uint64_t>(std::ceil(span));
        steps += span == std::ceil(span) && lost > 0 ? 1 : 0;
    }

    /// Nothing if no float lies between open ends.
    std::optional<double> draw(Object* engine, bool takesLeast, bool takesMost) const {
        const uint64_t first = (startsAtMost ? takesMost : takesLeast) ? 0 : 1;
        const uint64_t omitted = (takesLeast ? 0 : 1) + (takesMost ? 0 : 1);
        if (steps < omitted) {
            return std::nullopt;
        }
        const uint64_t index = first + drawFromEngineUpTo(engine, steps - omitted);
        // In quarters, so that nothing overflows.
        const double coarse = start / 4 + static_cast<double>(index >> 2) * step;
        return index == steps ? end : 4 * coarse + static_cast<double>(index & 3) * step;
    }

private:
    bool startsAtMost;
    double start;
    double end;
    double step;
    uint64_t steps = 0;
};

/// Appends each byte of the engine's that `pick` turns into a byte, up to the length.
template <typename Pick>
String* drawBytes(Object* engine, size_t length, Pick pick) {
    StringBuilder text(length);
    for (int rejected = 0; text.size() < length;) {
        const RandomBytes bytes = drawFromEngine(engine);
        for (size_t index = 0; index < bytes.count && text.size() < length; ++index) {
            if (const std::optional<char> byte = pick(bytes.bits >> (8 * index) & 0xff)) {
                text.append(*byte);
                rejected = 0;
            } else {
                countRejectedDraw(rejected);
            }
        }
    }
    return text.take();
}

} // namespace

HOWDAH_CLASS(IntervalBoundary, R"(enum Random\IntervalBoundary {
    case ClosedOpen; case ClosedClosed; case OpenClosed; case OpenOpen; })")

HOWDAH_NATIVE_CLASS(Randomizer,
                    R"(final class Random\Randomizer { readonly Random\Engine $engine; })") {
    type.native.isCloneable = false;
    type.native.refusesDynamicProperties = true;
}

HOWDAH_METHOD(Randomizer, __construct, R"((?Random\Engine $engine = null))") {
    Value& engine = slotsOf(arguments.self()).front();
    if (engine.tag != Tag::Undefined) {
        throwError("Cannot modify readonly property Random\\Randomizer::$engine");
    }
    engine = arguments.isNull(0) ? objectValue(newObject(builtinClass("Random\\Engine\\Secure")))
                                 : retain(arguments[0]);
    return {};
}

HOWDAH_METHOD(Randomizer, nextInt, "(): int") {
    return drawFromEngine(engineOf(arguments)).bits >> 1;
}

HOWDAH_METHOD(Randomizer, nextFloat, "(): float") {
    return fractionOfBits(drawBits<uint64_t>(engineOf(arguments)));
}

HOWDAH_METHOD(Randomizer, getFloat, R"((float $min, float $max,
    Random\IntervalBoundary $boundary = Random\IntervalBoundary::ClosedOpen): float)") {
    for (const size_t index : {0, 1}) {
        if (!std::isfinite(arguments.real(index))) {
            arguments.failValue(index, "must be finite");
        }
    }
    const double least = arguments.real(0);
    const double most = arguments.real(1);
    const std::string_view ends = view(enumCaseName(arguments.object(2)));
    const bool isClosed = ends == "ClosedClosed";
    if (most < least || (most == least && !isClosed)) {
        arguments.failValue(1, "must be greater than ", isClosed ? "or equal to " : "",
                            "argument #1 ($min)");
    }
    const std::optional<double> drawn =
        FloatGrid(least, most)
            .draw(engineOf(arguments), ends.starts_with("Closed"), ends.ends_with("Closed"));
    if (!drawn) {
        throwValueError("The given interval is empty, there are no floats between argument #1 "
                        "($min) and argument #2 ($max).");
    }
    return *drawn;
}

HOWDAH_METHOD(Randomizer, getInt, "(int $min, int $max): int") {
    if (arguments.integer(1) < arguments.integer(0)) {
        arguments.failValue(1, "must be greater than or equal to argument #1 ($min)");
    }
    Twister* twister = twisterOfEngine(engineOf(arguments));
    return twister != nullptr && twister->isLegacy
               ? twister->scaledTo(arguments.integer(0), arguments.integer(1))
               : rangesOf(arguments)(arguments.integer(0), arguments.integer(1));
}

HOWDAH_METHOD(Randomizer, getBytes, "(int $length): string") {
    return drawBytes(engineOf(arguments), countArgument(arguments, 0, 1),
                     [](uint64_t byte) { return static_cast<char>(byte); });
}

HOWDAH_METHOD(Randomizer, getBytesFromString, "(string $string, int $length): string") {
    const std::string_view choices = nonEmptyArgument(arguments, 0);
    const size_t length = countArgument(arguments, 1, 1);
    if (choices.size() <= 256) {
        return drawBytes(engineOf(arguments), length, [choices](uint64_t byte) {
            const size_t index = byte % std::bit_ceil(choices.size());
            return index < choices.size() ? std::optional(choices[index]) : std::nullopt;
        });
    }
    StringBuilder text(length);
    for (const RangeDraw draw = rangesOf(arguments); text.size() < length;) {
        text.append(choices[draw(0, std::ssize(choices) - 1)]);
    }
    return text.take();
}

HOWDAH_METHOD(Randomizer, shuffleArray, "(array $array): array") {
    return shuffledList(arguments.array(0), rangesOf(arguments));
}

HOWDAH_METHOD(Randomizer, shuffleBytes, "(string $bytes): string") {
    return shuffledBytes(arguments.text(0), rangesOf(arguments));
}

HOWDAH_METHOD(Randomizer, pickArrayKeys, "(array $array, int $num): array") {
    return pickKeys(arguments, rangesOf(arguments));
}

HOWDAH_METHOD(Randomizer, __serialize, "(): array") {
    return newTuple({membersOf(arguments.self())});
}

HOWDAH_METHOD(Randomizer, __unserialize, "(array $data): void") {
    const Value* members = arrayFind(arguments.array(0), 0);
    if (members == nullptr || members->tag != Tag::Array ||
        slotsOf(arguments.self()).front().tag != Tag::Undefined) {
        throwNew("Exception", "Invalid serialization data for Random\\Randomizer object");
    }
    restoreMembers(arguments.self(), members->array);
    return {};
}

} // namespace howdah::runtime
