// metaphone: a key that is the same for English words that sound alike.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

#include <string>

namespace howdah::runtime {
namespace {

constexpr ByteSet isVowel("AEIOU");
constexpr ByteSet softensConsonant("EIY");

/// The sound of a letter in its surroundings, and how many letters it accounts for.
struct Sound {
    std::string_view key;
    size_t length = 1;
};

struct LetterInWord {
    std::string_view word;
    size_t index;

    /// NUL outside the word.
    char operator[](int distance) const { return ascii::at(word, index + distance); }
    bool starts(std::string_view letters) const { return word.substr(index).starts_with(letters); }
    Sound itself() const { return {word.substr(index, 1)}; }
};

Sound soundOfC(LetterInWord at) {
    if (at.starts("CH") || at.starts("CIA")) {
        return {"X", 2};
    }
    if (softensConsonant(at[1])) {
        return {at[-1] == 'S' ? "" : "S", 2};
    }
    return {"K"};
}

Sound soundOfG(LetterInWord at) {
    if (at[1] == 'H') {
        return ByteSet("BDH")(at[-3]) || at[-4] == 'H' ? Sound() : Sound{"F", 2};
    }
    if (at[1] == 'N') {
        return {!ascii::isLetter(at[2]) || at.starts("GNED") ? "" : "K"};
    }
    return {softensConsonant(at[1]) ? "J" : "K"};
}

Sound soundOfSOrT(LetterInWord at) {
    if (at[1] == 'I' && (at[2] == 'O' || at[2] == 'A')) {
        return {"X"};
    }
    if (at[1] == 'H') {
        return {at[0] == 'S' ? "X" : "0", 2};
    }
    return at.starts("TCH") ? Sound() : at.itself();
}

Sound soundOf(LetterInWord at) {
    switch (at[0]) {
    case 'B':
        return {at[-1] == 'M' ? "" : "B"};
    case 'C':
        return soundOfC(at);
    case 'D':
        return at[1] == 'G' && softensConsonant(at[2]) ? Sound{"J", 2} : Sound{"T"};
    case 'G':
        return soundOfG(at);
    case 'H':
        return {isVowel(at[1]) && !ByteSet("CGPST")(at[-1]) ? "H" : ""};
    case 'K':
    case 'Q':
        return {at[0] == 'K' && at[-1] == 'C' ? "" : "K"};
    case 'P':
        return {at[1] == 'H' ? "F" : "P"};
    case 'S':
    case 'T':
        return soundOfSOrT(at);
    case 'V':
        return {"F"};
    case 'W':
    case 'Y':
        return isVowel(at[1]) ? at.itself() : Sound();
    case 'X':
        return {"KS"};
    case 'Z':
        return {"S"};
    default:
        return ByteSet("FJLMNR")(at[0]) ? at.itself() : Sound();
    }
}

Sound soundOfFirst(LetterInWord at) {
    if (at.starts("AE") || at.starts("GN") || at.starts("KN") || at.starts("PN") ||
        at.starts("WR")) {
        return {at.word.substr(at.index + 1, 1), 2};
    }
    if (at.starts("WH")) {
        return {"W", 2};
    }
    if (at[0] == 'X') {
        return {"S"};
    }
    return isVowel(at[0]) ? at.itself() : soundOf(at);
}

} // namespace

HOWDAH_FUNCTION(metaphone, "(string $string, int $max_phonemes = 0): string") {
    const size_t limit = countArgument(arguments, 1, 0);
    const StringHandle upper = adopt(mapBytes(bytesOf(arguments.string(0)), ascii::toUpper));
    const size_t first =
        ascii::skip(view(upper), 0, [](char byte) { return !ascii::isLetter(byte); });
    std::string key;
    for (LetterInWord at{view(upper), first};
         at[0] != '\0' && (limit == 0 || key.size() < limit);) {
        const bool isDoubled = at[0] == at[-1] && at[0] != 'C';
        const Sound sound = at.index == first ? soundOfFirst(at) : soundOf(at);
        key += isDoubled ? "" : sound.key;
        at.index += isDoubled ? 1 : sound.length;
    }
    return key;
}

} // namespace howdah::runtime
