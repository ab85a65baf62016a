// `assert` and its options.
#include "runtime/library/process/assertions.h"

#include "runtime/core/calls/callable.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/program.h"
#include "runtime/core/process/throwable.h"
#include "runtime/library/builtin.h"

#include <array>

namespace howdah::runtime {
namespace {

constexpr int64_t callbackOption = 2;

Value assertionCallback = nullValue();

void callAssertionCallback(Value description) {
    const SourceLocation location = currentLocation();
    const std::array values = {
        stringValue(location.file != nullptr ? location.file : emptyString()),
        intValue(location.line), nullValue(), description};
    const Callable callback(assertionCallback);
    release(callback(std::span(values).first(isNull(description) ? 3 : 4)));
}

[[noreturn]] void bailOut() {
    const ObjectHandle exception = adopt(takeException());
    if (exception && exception->type->isThrowable) {
        displayUncaught(exception.get(), ErrorLevel::Warning);
    }
    throwExit();
}

Value exchangeAssertionCallback(Arguments arguments) {
    if (arguments.count() < 2) {
        return retain(assertionCallback);
    }
    releaseAtExit([] { replace(assertionCallback, nullValue()); });
    return std::exchange(assertionCallback, retain(arguments[1]));
}

} // namespace

HOWDAH_DEPRECATED_CONSTANT(ASSERT_ACTIVE, "1", "since 8.3, as assert_options() is deprecated")
HOWDAH_DEPRECATED_CONSTANT(ASSERT_CALLBACK, "2", "since 8.3, as assert_options() is deprecated")
HOWDAH_DEPRECATED_CONSTANT(ASSERT_BAIL, "3", "since 8.3, as assert_options() is deprecated")
HOWDAH_DEPRECATED_CONSTANT(ASSERT_WARNING, "4", "since 8.3, as assert_options() is deprecated")
HOWDAH_DEPRECATED_CONSTANT(ASSERT_EXCEPTION, "5", "since 8.3, as assert_options() is deprecated")

HOWDAH_FUNCTION(assert, "(mixed $assertion, Throwable|string|null $description = null): bool") {
    const AssertionSettings& settings = assertionSettings;
    if (settings.mode <= 0 || settings.isActive == 0 || toBool(arguments[0])) {
        return true;
    }
    if (arguments.is(1, Tag::Object)) {
        throwObject(retain(arguments.object(1)));
    }
    if (!isNull(assertionCallback)) {
        guard([=] { callAssertionCallback(arguments[1]); });
    }
    const bool isDescribed = !arguments.isNull(1);
    if (settings.throws != 0) {
        setException(
            newThrowable("AssertionError", isDescribed ? arguments.text(1) : "assert(false)", 1));
    } else if (settings.warns != 0) {
        arguments.warn(isDescribed ? arguments.text(1) : "Assertion", " failed");
    }
    if (settings.bails != 0) {
        bailOut();
    }
    checkException();
    return false;
}

HOWDAH_FUNCTION(assert_options,
                R"(#[Deprecated(since: "8.3")] (int $option, mixed $value = UNKNOWN): mixed)") {
    AssertionSettings& settings = assertionSettings;
    const std::array<int64_t*, 5> options = {&settings.isActive, nullptr, &settings.bails,
                                             &settings.warns, &settings.throws};
    const int64_t option = arguments.integer(0);
    if (option < 1 || option > std::ssize(options)) {
        arguments.failValue(0, "must be an ASSERT_* constant");
    }
    if (option == callbackOption) {
        return exchangeAssertionCallback(arguments);
    }
    int64_t& setting = *options[option - 1];
    return arguments.count() < 2 ? setting : std::exchange(setting, toBool(arguments[1]) ? 1 : 0);
}

} // namespace howdah::runtime
