// The Generator class, and the walk that `foreach` makes over one.
#include "runtime/core/arrays/array.h"
#include "runtime/core/coroutines/generator.h"
#include "runtime/core/objects/class.h"
#include "runtime/library/builtin.h"

namespace howdah::runtime {
namespace {

class GeneratorWalk final : public ObjectIterator {
public:
    explicit GeneratorWalk(Object* walked) : object(share(walked)) {}

    void rewind() override { generator().rewind(); }
    bool valid() override { return generator().valid(); }
    Value current() override { return retain(generator().currentValue()); }
    Value key() override { return retain(generator().currentKey()); }
    void next() override { generator().next(); }
    void visitChildren(const Visitor& visit) const override { visit(headerOf(object.get())); }

private:
    Generator& generator() const { return generatorOf(object.get()); }

    ObjectHandle object;
};

std::unique_ptr<ObjectIterator> walkGenerator(Object* object, bool byReference) {
    const Generator& generator = generatorOf(object);
    if (generator.isFinished()) {
        throwNew("Exception", "Cannot traverse an already closed generator");
    }
    if (byReference && !generator.yieldsReferences()) {
        throwNew("Exception",
                 "You can only iterate a generator by-reference if it declared that it "
                 "yields by-reference");
    }
    return std::make_unique<GeneratorWalk>(object);
}

Array* describeGenerator(Object* object, PropertyPurpose purpose) {
    if (purpose != PropertyPurpose::Debug) {
        return nullptr;
    }
    Array* properties = newHash(1);
    arraySet(properties, "function", newStringValue(generatorOf(object).functionName()));
    return properties;
}

Value currentOf(Object* object) {
    return retain(dereference(generatorOf(object).currentValue()));
}

} // namespace

HOWDAH_CLASS(ClosedGeneratorException, "class ClosedGeneratorException extends Exception {}")

HOWDAH_NATIVE_CLASS(Generator, "final class Generator implements Iterator {}") {
    useNativeState<Generator>(type.native);
    type.native.isSerializable = false;
    type.native.refusesDynamicProperties = true;
    type.native.instantiationError =
        "The \"Generator\" class is reserved for internal use and cannot be manually instantiated";
    type.native.finalize = [](Object* object) {
        generatorOf(object).abandon();
    };
    type.native.iterate = walkGenerator;
    type.native.properties = describeGenerator;
}

HOWDAH_METHOD(Generator, rewind, "(): void") {
    generatorOf(arguments.self()).rewind();
    return {};
}

HOWDAH_METHOD(Generator, valid, "(): bool") {
    return generatorOf(arguments.self()).valid();
}

HOWDAH_METHOD(Generator, current, "(): mixed") {
    return currentOf(arguments.self());
}

HOWDAH_METHOD(Generator, key, "(): mixed") {
    return retain(generatorOf(arguments.self()).currentKey());
}

HOWDAH_METHOD(Generator, next, "(): void") {
    generatorOf(arguments.self()).advance();
    return {};
}

HOWDAH_METHOD(Generator, send, "(mixed $value): mixed") {
    generatorOf(arguments.self()).send(arguments[0]);
    return hw_exception == nullptr ? currentOf(arguments.self()) : nullValue();
}

HOWDAH_METHOD(Generator, throw, "(Throwable $exception): mixed") {
    generatorOf(arguments.self()).throwInto(arguments.object(0));
    return currentOf(arguments.self());
}

HOWDAH_METHOD(Generator, getReturn, "(): mixed") {
    return retain(generatorOf(arguments.self()).returnValue());
}

HOWDAH_METHOD(Generator, __debugInfo, "(): array") {
    return describeGenerator(arguments.self(), PropertyPurpose::Debug);
}

} // namespace howdah::runtime
