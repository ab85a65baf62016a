// Making, joining and narrowing facts.
#include "compiler/passes/types/fact.h"

#include <algorithm>
#include <optional>

namespace howdah::passes {

using namespace ir;

namespace {

constexpr Type classBearing = types::object | types::classType;

} // namespace

Fact Fact::of(Type type) {
    const Fact anything{.type = type,
                        .mayBeFalse = true,
                        .mayBeTrue = true,
                        .elements = {types::passed, types::passed, types::passed},
                        .range = Range::all()};
    return anything.only(type);
}

Fact Fact::ofInts(Range range) {
    return range.isEmpty() ? Fact() : Fact{.type = types::integer, .range = range};
}

Fact Fact::ofBool(bool mayBeFalse, bool mayBeTrue) {
    return {mayBeFalse || mayBeTrue ? types::boolean : types::none, mayBeFalse, mayBeTrue};
}

Fact Fact::ofInstance(Type type, int32_t classIndex) {
    return {.type = type, .classIndex = classIndex};
}

Fact Fact::ofArray(const Fact& element) {
    Fact array{.type = types::array};
    array.store(0, element);
    return array;
}

Fact Fact::ofConstant(const abi::Constant& constant) {
    using Kind = abi::Constant::Kind;
    switch (constant.kind) {
    case Kind::Bool:
        return ofBool(constant.integer == 0, constant.integer != 0);
    case Kind::Int:
        return ofInts(Range::between(constant.integer, constant.integer));
    case Kind::Array: {
        Fact element;
        for (size_t index = 1; index < constant.elements.size(); index += 2) {
            element = element | ofConstant(constant.elements[index]);
        }
        return ofArray(element);
    }
    default:
        return of(typeOf(constant));
    }
}

Fact Fact::operator|(const Fact& other) const {
    Fact both{type | other.type, mayBeFalse || other.mayBeFalse, mayBeTrue || other.mayBeTrue};
    if (!mayBe(classBearing)) {
        both.classIndex = other.classIndex;
    } else if (!other.mayBe(classBearing) || classIndex == other.classIndex) {
        both.classIndex = classIndex;
    }
    for (size_t depth = 0; depth < trackedDepth; ++depth) {
        both.elements[depth] = elements[depth] | other.elements[depth];
    }
    both.range = range | other.range;
    return both;
}

Fact Fact::only(Type allowed) const {
    Fact part{type & allowed};
    if (part.mayBe(types::boolean)) {
        part.mayBeFalse = mayBeFalse;
        part.mayBeTrue = mayBeTrue;
    }
    if (part.mayBe(classBearing)) {
        part.classIndex = classIndex;
    }
    if (part.mayBe(types::array)) {
        part.elements = elements;
    }
    if (part.mayBe(types::integer)) {
        part.range = range;
    }
    return part;
}

Fact Fact::within(Range allowed) const {
    return without(types::integer) | ofInts(range & allowed);
}

Fact Fact::asRead() const {
    if (mayBe(types::reference)) {
        return of(types::mixed);
    }
    return mayBe(types::undefined) ? only(types::mixed) | of(types::null) : *this;
}

Fact Fact::element() const {
    Fact inner = of(elements[0]);
    if (inner.mayBe(types::array)) {
        std::copy(elements.begin() + 1, elements.end(), inner.elements.begin());
    }
    return inner;
}

void Fact::store(size_t depth, const Fact& value) {
    if (!mayBe(types::array)) {
        return;
    }
    // Anything may be written through a reference, at any time and any depth.
    const Fact stored = value.mayBe(types::reference) ? of(types::passed) : value;
    for (size_t level = depth; level < trackedDepth; ++level) {
        elements[level] =
            elements[level] | (level == depth ? stored.type : stored.elements[level - depth - 1]);
    }
}

bool Fact::absorb(const Fact& other, bool widens) {
    if (other == *this) {
        return false;
    }
    Fact both = *this | other;
    if (both == *this) {
        return false;
    }
    both.range = widens ? range.widenedBy(other.range) : both.range;
    *this = both;
    return true;
}

Fact limitTo(const Fact& fact, Type type) {
    return fact.mayBe(type) ? fact.only(type) : Fact::of(type);
}

std::optional<abi::Constant> Fact::constant() const {
    if (type == types::null) {
        return abi::Constant::null();
    }
    if (type == types::boolean && mayBeFalse != mayBeTrue) {
        return abi::Constant::ofBool(mayBeTrue);
    }
    if (type == types::integer && range.isSingle()) {
        return abi::Constant::ofInt(range.low);
    }
    return std::nullopt;
}

} // namespace howdah::passes
