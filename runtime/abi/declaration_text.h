// Prints and parses declarations as PHP-like text: the form in which builtins are declared, a
// compiled program carries its metadata and IR text lists its classes.
//
//   constant   null  true  -1  1.0  -0.0  INF  NAN  "a\x00\n"  [1, 2]  ["k" => 1]  undefined
//              PHP_EOL  Foo::BAR  computed(3, "new Foo")
//   type       int|string|null   ?Foo   (A&B)|false   mixed
//   signature  #[Deprecated(since: "8.4")] static (int $a, &$b = null, ...$c): ?int
//   function   private static method name(int $a): int static($x) @0:12;
//   class      final class A extends B implements C { const int X = 1; private ?A $next = null; }
//
// A name that is not a plain identifier is written in backquotes, with a string's escapes. In a
// signature `$a = UNKNOWN` is optional with no default, and `&?$a` prefers a reference. The
// modifiers are PHP's, with `pure`, `tentative` and the other flags of declarations.h as words.
#pragma once

#include "runtime/abi/declarations.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace howdah::abi {

/// How deep array constants may nest.
constexpr int maximumConstantDepth = 1024;

/// The outcome of parsing a prefix of some text.
template <typename T>
struct Parsed {
    std::optional<T> value;
    /// With a value, the offset just past it; without one, the offset of the mistake.
    size_t offset = 0;
    std::string error;
};

/// Constants, types and functions take one line and end with no newline.
std::string printConstant(const Constant& constant);
std::string printType(const TypeDeclaration& type);
std::string printFunction(const FunctionDeclaration& function);
std::string printClass(const ClassDeclaration& declaration);
/// `program 1 { ... }` and a newline, where 1 is the version of the format.
std::string printProgram(const ProgramDeclaration& program);

/// Any bytes as a string constant, in double quotes.
std::string printQuoted(std::string_view bytes);

/// Each parser starts at `offset`, skips white space, and ignores what follows its construct.
Parsed<Constant> parseConstant(std::string_view text, size_t offset = 0);
Parsed<TypeDeclaration> parseType(std::string_view text, size_t offset = 0);
Parsed<FunctionDeclaration> parseFunction(std::string_view text, size_t offset = 0);
Parsed<ClassDeclaration> parseClass(std::string_view text, size_t offset = 0);
Parsed<ProgramDeclaration> parseProgram(std::string_view text, size_t offset = 0);

/// A builtin's signature, which must be all of `text`.
Parsed<FunctionDeclaration> parseSignature(FunctionDeclaration::Kind kind, std::string_view name,
                                           std::string_view text);

/// A type as PHP's messages spell it: `?int`, `Traversable|array` for iterable, and so on.
std::string spellType(const TypeDeclaration& type);

} // namespace howdah::abi
