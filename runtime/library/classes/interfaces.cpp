// The interfaces that the language itself gives a meaning, and stdClass.
#include "runtime/library/builtin.h"

namespace howdah::runtime {

HOWDAH_CLASS(stdClass, "#[AllowDynamicProperties] class stdClass {}")

HOWDAH_CLASS(Traversable, "interface Traversable {}")

HOWDAH_CLASS(IteratorAggregate, "interface IteratorAggregate extends Traversable {}")
HOWDAH_ABSTRACT_METHOD(IteratorAggregate, getIterator, "tentative (): Traversable")

HOWDAH_CLASS(Iterator, "interface Iterator extends Traversable {}")
HOWDAH_ABSTRACT_METHOD(Iterator, current, "tentative (): mixed")
HOWDAH_ABSTRACT_METHOD(Iterator, next, "tentative (): void")
HOWDAH_ABSTRACT_METHOD(Iterator, key, "tentative (): mixed")
HOWDAH_ABSTRACT_METHOD(Iterator, valid, "tentative (): bool")
HOWDAH_ABSTRACT_METHOD(Iterator, rewind, "tentative (): void")

HOWDAH_CLASS(ArrayAccess, "interface ArrayAccess {}")
HOWDAH_ABSTRACT_METHOD(ArrayAccess, offsetExists, "tentative (mixed $offset): bool")
HOWDAH_ABSTRACT_METHOD(ArrayAccess, offsetGet, "tentative (mixed $offset): mixed")
HOWDAH_ABSTRACT_METHOD(ArrayAccess, offsetSet, "tentative (mixed $offset, mixed $value): void")
HOWDAH_ABSTRACT_METHOD(ArrayAccess, offsetUnset, "tentative (mixed $offset): void")

HOWDAH_CLASS(Serializable, "interface Serializable {}")
HOWDAH_ABSTRACT_METHOD(Serializable, serialize, "()")
HOWDAH_ABSTRACT_METHOD(Serializable, unserialize, "(string $data)")

HOWDAH_CLASS(Countable, "interface Countable {}")
HOWDAH_ABSTRACT_METHOD(Countable, count, "tentative (): int")

HOWDAH_CLASS(Stringable, "interface Stringable {}")
HOWDAH_ABSTRACT_METHOD(Stringable, __toString, "(): string")

HOWDAH_CLASS(UnitEnum, "interface UnitEnum {}")
HOWDAH_ABSTRACT_METHOD(UnitEnum, cases, "static (): array")

HOWDAH_CLASS(BackedEnum, "interface BackedEnum extends UnitEnum {}")
HOWDAH_ABSTRACT_METHOD(BackedEnum, from, "static (string|int $value): static")
HOWDAH_ABSTRACT_METHOD(BackedEnum, tryFrom, "static (string|int $value): ?static")

} // namespace howdah::runtime
