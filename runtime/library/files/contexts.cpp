// Stream contexts. They keep their options, though no stream that Howdah has needs one.
#include "runtime/core/process/program.h"
#include "runtime/core/values/resource.h"
#include "runtime/library/files/opening.h"
#include "runtime/library/spl/support.h"

namespace howdah::runtime {
namespace {

struct StreamContext {
    ArrayHandle options = adopt(emptyArray()); ///< By wrapper, and then by name.
    ValueHandle notification;
};

constexpr ResourceType contextType{"stream-context", [](void* state) {
                                       delete static_cast<StreamContext*>(state);
                                   }};

ResourceHandle newContext() {
    return adopt(newResource(contextType, new StreamContext));
}

StreamContext& contextIn(Value resource) {
    return *static_cast<StreamContext*>(resourceOf(resource)->state);
}

/// Owned. Every stream has this context.
Value defaultContext = nullValue();

Value ensureDefaultContext() {
    if (isNull(defaultContext)) {
        defaultContext = newContext().takeValue();
        releaseAtExit([] { replace(defaultContext, nullValue()); });
    }
    return defaultContext;
}

StreamContext& streamContextArgument(Arguments arguments) {
    if (!arguments.is(0, Tag::Resource)) {
        arguments.failExpected(0, "resource");
    }
    if (streamOf(arguments[0]) != nullptr) {
        return contextIn(ensureDefaultContext());
    }
    if (resourceOf(arguments[0])->type != &contextType) {
        arguments.failType(0, "must be a valid stream/context");
    }
    return contextIn(arguments[0]);
}

void setContextOption(StreamContext& context, Key wrapper, Key name, Value value) {
    Value* group = arraySlot(separateArray(context.options.slot()), wrapper);
    if (group->tag != Tag::Array) {
        *group = arrayValue(newHash());
    }
    arraySet(separateArray(group->array), name, readOwned(value));
}

void setContextOptions(StreamContext& context, Value options) {
    for (const auto [wrapper, group] : entriesOf(isNull(options) ? emptyArray() : options.array)) {
        if (!wrapper.isString() || dereference(group).tag != Tag::Array) {
            throwValueError(
                R"(Options should have the form ["wrappername"]["optionname"] = $value)");
        }
        for (const auto [name, value] : entriesOf(dereference(group).array)) {
            setContextOption(context, wrapper, name, value);
        }
    }
}

void setContextParameters(StreamContext& context, const Array* parameters) {
    if (const Value* notification = arrayFind(parameters, "notification")) {
        context.notification = adopt(readOwned(*notification));
    }
    if (const Value* options = arrayFind(parameters, "options")) {
        if (dereference(*options).tag != Tag::Array) {
            throwTypeError("Invalid stream/context parameter");
        }
        setContextOptions(context, dereference(*options));
    }
}

Result changeDefaultContext(Arguments arguments) {
    setContextOptions(contextIn(ensureDefaultContext()), arguments[0]);
    return retain(defaultContext);
}

} // namespace

HOWDAH_FUNCTION(stream_context_create, "(?array $options = null, ?array $params = null)") {
    ResourceHandle context = newContext();
    setContextOptions(contextIn(context.value()), arguments[0]);
    setContextParameters(contextIn(context.value()),
                         arguments.isNull(1) ? emptyArray() : arguments.array(1));
    return context;
}

HOWDAH_FUNCTION(stream_context_get_default, "(?array $options = null)") {
    return changeDefaultContext(arguments);
}

HOWDAH_FUNCTION(stream_context_set_default, "(array $options)") {
    return changeDefaultContext(arguments);
}

HOWDAH_FUNCTION(stream_context_get_options, "($stream_or_context): array") {
    return streamContextArgument(arguments).options;
}

HOWDAH_FUNCTION(stream_context_set_options, "($context, array $options): true") {
    setContextOptions(streamContextArgument(arguments), arguments[1]);
    return true;
}

HOWDAH_FUNCTION(stream_context_set_option, R"(($context, array|string $wrapper_or_options,
    ?string $option_name = null, mixed $value = UNKNOWN): true)") {
    StreamContext& context = streamContextArgument(arguments);
    if (arguments.is(1, Tag::Array)) {
        deprecate("Calling stream_context_set_option() with 2 arguments is deprecated, use "
                  "stream_context_set_options() instead");
        setContextOptions(context, arguments[1]);
    } else if (arguments.isNull(2) || arguments.is(3, Tag::Undefined)) {
        arguments.failValue(arguments.isNull(2) ? 2 : 3,
                            arguments.isNull(2) ? "cannot be null" : "must be provided",
                            " when argument #2 ($wrapper_or_options) is a string");
    } else {
        setContextOption(context, Key::ofString(arguments.string(1)),
                         Key::ofString(arguments.string(2)), arguments[3]);
    }
    return true;
}

HOWDAH_FUNCTION(stream_context_set_params, "($context, array $params): true") {
    setContextParameters(streamContextArgument(arguments), arguments.array(1));
    return true;
}

HOWDAH_FUNCTION(stream_context_get_params, "($context): array") {
    const StreamContext& context = streamContextArgument(arguments);
    Array* parameters = newHash();
    if (context.notification.tag() != Tag::Undefined) {
        arraySet(parameters, "notification", retain(context.notification.get()));
    }
    arraySet(parameters, "options", retain(context.options.value()));
    return parameters;
}

} // namespace howdah::runtime
