// `dir` and its Directory objects.
#include "runtime/core/objects/object.h"
#include "runtime/library/builtin_calls.h"
#include "runtime/library/files/opening.h"

namespace howdah::runtime {

extern "C" abi::BuiltinFunction hw_builtin_closedir, hw_builtin_readdir, hw_builtin_rewinddir;

namespace {

Result callOnDirectory(Arguments arguments, abi::BuiltinFunction& function) {
    const Value handle = dereference(slotsOf(arguments.self()).back());
    if (streamOf(handle) == nullptr) {
        throwTypeError(arguments.functionName(),
                       "(): cannot use Directory resource after it has been closed");
    }
    return callBuiltin(function, {handle});
}

} // namespace

HOWDAH_NATIVE_CLASS(Directory,
                    "final class Directory { readonly string $path; readonly mixed $handle; }") {
    type.native.instantiationError = "Cannot directly construct Directory, use dir() instead";
    type.native.isCloneable = type.native.isSerializable = false;
    type.native.refusesDynamicProperties = true;
}

HOWDAH_METHOD(Directory, close, "(): void") {
    return callOnDirectory(arguments, hw_builtin_closedir);
}

HOWDAH_METHOD(Directory, rewind, "(): void") {
    return callOnDirectory(arguments, hw_builtin_rewinddir);
}

HOWDAH_METHOD(Directory, read, "(): string|false") {
    return callOnDirectory(arguments, hw_builtin_readdir);
}

HOWDAH_FUNCTION(dir, "(string $directory, $context = null): Directory|false") {
    ResourceHandle handle = openDirectory(pathArgument(arguments));
    if (!handle) {
        return false;
    }
    Class* type = builtinClass("Directory");
    initializeClass(type);
    Object* directory = allocateObject(type);
    slotsOf(directory).front() = retain(arguments[0]);
    slotsOf(directory).back() = handle.takeValue();
    return directory;
}

} // namespace howdah::runtime
