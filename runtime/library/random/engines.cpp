// The engines of the Random namespace.
#include "runtime/core/objects/object.h"
#include "runtime/library/encoding/hex.h"
#include "runtime/library/random/engine.h"
#include "runtime/library/spl/support.h"
#include "runtime/library/strings/pieces.h"

#include <bit>
#include <cstring>
#include <variant>

namespace howdah::runtime {
namespace {

using Wide = unsigned __int128;

struct Pcg {
    static constexpr Wide multiplier = Wide{2549297995355413924} << 64 | 4865540595714422341;
    static constexpr Wide increment = Wide{6364136223846793005} << 64 | 1442695040888963407;

    std::array<uint64_t, 2> words{}; ///< The high one is first.

    Wide state() const { return Wide{words[0]} << 64 | words[1]; }
    void setState(Wide state) {
        words = {static_cast<uint64_t>(state >> 64), static_cast<uint64_t>(state)};
    }

    uint64_t operator()() {
        setState(state() * multiplier + increment);
        return std::rotr(words[0] ^ words[1], static_cast<int>(words[0] >> 58));
    }

    void jump(uint64_t steps) {
        // Each round doubles the stride of the affine step.
        for (Wide times = multiplier, plus = increment; steps > 0; steps /= 2) {
            if (steps % 2 != 0) {
                setState(state() * times + plus);
            }
            plus *= times + 1;
            times *= times;
        }
    }
};

struct Xoshiro {
    using Words = std::array<uint64_t, 4>;

    Words words{};

    uint64_t operator()() {
        const uint64_t result = std::rotl(words[1] * 5, 7) * 9;
        const uint64_t shifted = words[1] << 17;
        words[2] ^= words[0];
        words[3] ^= words[1];
        words[1] ^= words[2];
        words[0] ^= words[3];
        words[2] ^= shifted;
        words[3] = std::rotl(words[3], 45);
        return result;
    }

    void jump(const Words& polynomial) {
        Words sum{};
        for (size_t bit = 0; bit < 256; ++bit, (*this)()) {
            if ((polynomial.at(bit / 64) >> (bit % 64) & 1) != 0) {
                std::ranges::transform(sum, words, sum.begin(), std::bit_xor());
            }
        }
        words = sum;
    }
};

uint64_t splitMix(uint64_t& state) {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

template <typename Word>
std::string_view bytesOfWord(const Word& word) {
    return {reinterpret_cast<const char*>(&word), sizeof word};
}

/// Fills the words from a seed that is a string or null, and gives false for an int.
template <typename Words>
bool readSeedBytes(Arguments arguments, Words& words) {
    if (arguments.isNull(0)) {
        fillSecurely(reinterpret_cast<char*>(&words), sizeof words);
    } else if (arguments.is(0, Tag::String)) {
        if (arguments.text(0).size() != sizeof words) {
            arguments.failValue(0, "must be a ", sizeof words, " byte (", 8 * sizeof words,
                                " bit) string");
        }
        std::memcpy(&words, arguments.text(0).data(), sizeof words);
    }
    return !arguments.is(0, Tag::Int);
}

using SeededEngine = std::variant<Twister*, Pcg*, Xoshiro*>;

/// The built-in engines are final, so the size of an object's state tells which one it is.
std::optional<SeededEngine> seededEngineOf(Object* engine) {
    static_assert(nativeStateSize<Pcg> != nativeStateSize<Xoshiro>);
    switch (engine->type->isBuiltin ? engine->type->native.stateSize : 0) {
    case nativeStateSize<Twister>:
        return &nativeState<Twister>(engine);
    case nativeStateSize<Pcg>:
        return &nativeState<Pcg>(engine);
    case nativeStateSize<Xoshiro>:
        return &nativeState<Xoshiro>(engine);
    default:
        return std::nullopt;
    }
}

template <typename Visit>
auto visitEngine(Object* engine, Visit visit) {
    return std::visit(visit, seededEngineOf(engine).value_or(SeededEngine()));
}

Value describeEngine(Object* engine) {
    Array* states = newList();
    visitEngine(engine, [states](const auto* state) {
        for (const auto word : state->words) {
            arrayAppend(states, stringValue(toHex(bytesOfWord(word))));
        }
    });
    if (const Twister* twister = twisterOfEngine(engine)) {
        arrayAppend(states, intValue(static_cast<int64_t>(twister->used)));
        arrayAppend(states, intValue(twister->isLegacy ? 1 : 0));
    }
    return arrayValue(states);
}

template <typename Word>
bool restoreWord(Word& word, const Value* text) {
    if (text == nullptr || text->tag != Tag::String || text->string->length != 2 * sizeof word) {
        return false;
    }
    word = 0;
    for (size_t index = 0; index < sizeof word; ++index) {
        const std::optional<char> byte = hexPairAt(view(text->string), 2 * index);
        if (!byte) {
            return false;
        }
        word |= Word{static_cast<uint8_t>(*byte)} << (8 * index);
    }
    return true;
}

bool restoreEngine(Object* engine, const Array* states) {
    int64_t index = 0;
    const bool hasWords = visitEngine(engine, [&](auto* state) {
        return std::ranges::all_of(state->words, [&](auto& word) {
            return restoreWord(word, arrayFind(states, index++));
        });
    });
    Twister* twister = twisterOfEngine(engine);
    if (twister == nullptr || !hasWords || arraySize(states) != index + 2) {
        return hasWords && twister == nullptr && arraySize(states) == index;
    }
    const Value* used = arrayFind(states, index);
    const Value* mode = arrayFind(states, index + 1);
    if (used == nullptr || used->tag != Tag::Int || mode == nullptr || mode->tag != Tag::Int) {
        return false;
    }
    twister->used = static_cast<size_t>(used->integer);
    twister->isLegacy = mode->integer == 1;
    return twister->used <= Twister::wordCount;
}

template <typename State>
void setUpEngine(Class& type) {
    useNativeState<State>(type.native);
    type.native.refusesDynamicProperties = true;
}

} // namespace

Twister* twisterOfEngine(Object* engine) {
    const std::optional<SeededEngine> state = seededEngineOf(engine);
    return state && std::holds_alternative<Twister*>(*state) ? std::get<Twister*>(*state) : nullptr;
}

RandomBytes drawFromEngine(Object* engine) {
    if (engine->type->isBuiltin) {
        const auto draw = [](auto* state) {
            const auto bits = (*state)();
            return RandomBytes{bits, sizeof bits};
        };
        return seededEngineOf(engine) ? visitEngine(engine, draw)
                                      : RandomBytes{secureBits(), sizeof(uint64_t)};
    }
    const StringHandle text = textOf(adopt(callMethod(engine, "generate")).get());
    RandomBytes bytes;
    bytes.count = view(text).copy(reinterpret_cast<char*>(&bytes.bits), sizeof bytes.bits);
    if (bytes.count == 0) {
        throwNew("Random\\BrokenRandomEngineError",
                 "A random engine must return a non-empty string");
    }
    return bytes;
}

HOWDAH_CLASS(RandomEngine, R"(interface Random\Engine {})")
HOWDAH_ABSTRACT_METHOD(RandomEngine, generate, "(): string")
HOWDAH_CLASS(CryptoSafeEngine, R"(interface Random\CryptoSafeEngine extends Random\Engine {})")

HOWDAH_NATIVE_CLASS(Mt19937, R"(final class Random\Engine\Mt19937 implements Random\Engine {})") {
    setUpEngine<Twister>(type);
}

HOWDAH_METHOD(Mt19937, __construct, "(?int $seed = null, int $mode = MT_RAND_MT19937)") {
    if (arguments.integer(1) != 0 && arguments.integer(1) != 1) {
        arguments.failValue(1, "must be either MT_RAND_MT19937 or MT_RAND_PHP");
    }
    nativeState<Twister>(arguments.self()) = twisterOfArguments(arguments);
    return {};
}

HOWDAH_METHOD(Mt19937, generate, "(): string") {
    const RandomBytes bytes = drawFromEngine(arguments.self());
    return bytesOfWord(bytes.bits).substr(0, bytes.count);
}

HOWDAH_METHOD(Mt19937, __serialize, "(): array") {
    return newTuple({membersOf(arguments.self()), describeEngine(arguments.self())});
}

HOWDAH_METHOD(Mt19937, __unserialize, "(array $data): void") {
    const Value* states = arrayFind(arguments.array(0), 1);
    if (states == nullptr || states->tag != Tag::Array ||
        !restoreEngine(arguments.self(), states->array)) {
        throwNew("Exception", "Invalid serialization data for ", arguments.self()->type->name,
                 " object");
    }
    return {};
}

HOWDAH_METHOD(Mt19937, __debugInfo, "(): array") {
    return newRecord({{"__states", describeEngine(arguments.self())}});
}

HOWDAH_NATIVE_CLASS(Pcg, R"(final class Random\Engine\PcgOneseq128XslRr64
    implements Random\Engine {})") {
    setUpEngine<Pcg>(type);
}

HOWDAH_METHOD(Pcg, __construct, "(string|int|null $seed = null)") {
    Pcg& state = nativeState<Pcg>(arguments.self());
    if (!readSeedBytes(arguments, state.words)) {
        state.setState(static_cast<uint64_t>(arguments.integer(0)));
    }
    state.setState(state.state() + Pcg::increment);
    state();
    return {};
}

HOWDAH_METHOD(Pcg, jump, "(int $advance): void") {
    nativeState<Pcg>(arguments.self()).jump(countArgument(arguments, 0, 0));
    return {};
}

HOWDAH_NATIVE_CLASS(Xoshiro, R"(final class Random\Engine\Xoshiro256StarStar
    implements Random\Engine {})") {
    setUpEngine<Xoshiro>(type);
}

HOWDAH_METHOD(Xoshiro, __construct, "(string|int|null $seed = null)") {
    Xoshiro::Words words{};
    if (!readSeedBytes(arguments, words)) {
        auto seed = static_cast<uint64_t>(arguments.integer(0));
        std::ranges::generate(words, [&seed] { return splitMix(seed); });
    } else if (words == Xoshiro::Words()) {
        arguments.failValue(0, "must not consist entirely of NUL bytes");
    }
    nativeState<Xoshiro>(arguments.self()).words = words;
    return {};
}

HOWDAH_METHOD(Xoshiro, jump, "(): void") {
    nativeState<Xoshiro>(arguments.self())
        .jump({0x180ec6d33cfd0aba, 0xd5a61266f0c9392c, 0xa9582618e03fc9aa, 0x39abdc4529b1661c});
    return {};
}

HOWDAH_METHOD(Xoshiro, jumpLong, "(): void") {
    nativeState<Xoshiro>(arguments.self())
        .jump({0x76e15d3efefdcbbf, 0xc5004e441c522fb3, 0x77710069854ee241, 0x39109bb02acbe635});
    return {};
}

HOWDAH_NATIVE_CLASS(SecureEngine,
                    R"(final class Random\Engine\Secure implements Random\CryptoSafeEngine {})") {
    type.native.isCloneable = type.native.isSerializable = false;
    type.native.refusesDynamicProperties = true;
}

HOWDAH_METHOD_ALIAS(SecureEngine, generate, Mt19937, generate)
HOWDAH_METHOD_ALIAS(Pcg, generate, Mt19937, generate)
HOWDAH_METHOD_ALIAS(Pcg, __serialize, Mt19937, __serialize)
HOWDAH_METHOD_ALIAS(Pcg, __unserialize, Mt19937, __unserialize)
HOWDAH_METHOD_ALIAS(Pcg, __debugInfo, Mt19937, __debugInfo)
HOWDAH_METHOD_ALIAS(Xoshiro, generate, Mt19937, generate)
HOWDAH_METHOD_ALIAS(Xoshiro, __serialize, Mt19937, __serialize)
HOWDAH_METHOD_ALIAS(Xoshiro, __unserialize, Mt19937, __unserialize)
HOWDAH_METHOD_ALIAS(Xoshiro, __debugInfo, Mt19937, __debugInfo)

} // namespace howdah::runtime
