// The steps of reading and writing a property that the files of this folder share.
#pragma once

#include "runtime/abi/modes.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/magic_call.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/values/handles.h"

#include <cstdint>

namespace howdah::runtime {

/// What copying a slot gives: a cell that nothing else shares counts as its value. Borrowed.
inline Value sharedForm(Value slot) {
    return slot.tag == Tag::Reference && slot.block->count == 1 ? slot.reference->value : slot;
}

/// The key of a site that may only initialize its slot. Generated code sees it as a miss.
inline void* readonlySiteKey(Class* type) {
    return reinterpret_cast<char*>(type) + 1;
}

/// The key of a site whose name is that of a dynamic property in this class.
inline void* dynamicSiteKey(Class* type) {
    return reinterpret_cast<char*>(type) + 2;
}

/// One use of a property name on an object, by code in some scope.
class PropertyAccess {
public:
    enum class Kind : uint8_t {
        Slot,
        Hooked,
        Dynamic, ///< No declared property answers to the name here.
        Hidden,  ///< One does, but the scope may not use it.
        StaticAsDynamic,
    };

    PropertyAccess(Object* object, String* name, Class* scope);

    // Each of these does what the op of the same name does. Results are owned.
    Value read(bool quiet);
    bool isSet(bool mustBeTrue);
    bool exists();
    /// Consumes the value. It gives the old one, and with `stored`, shares the new one there.
    Value write(Value value, ValueHandle* stored);
    Value update(Value operand, abi::Update update);
    void unset();
    Place place(int64_t access);
    Reference* reference();
    void bind(ReferenceHandle cell);

    /// Remembers a slot that generated code may use directly from now on.
    void cacheForRead(abi::SiteCache* site) const;
    void cacheForWrite(abi::SiteCache* site) const;

private:
    Value* slot() const { return &slotsOf(object)[property->slot]; }
    Value* dynamicSlot() const;
    /// The value that the object stores under the name, or null. It may be a Reference.
    Value* storedValue() const;
    bool hasTypedSlot() const { return kind == Kind::Slot && property->isTyped(); }

    /// Throws for a hidden property unless `magicMethod` can answer instead.
    void requireAccess(const abi::Function* magicMethod);
    [[noreturn]] void throwHidden() const;
    void reportMissing() const;

    /// Within its own hooks a property is its backing value. This decides, and may make `kind`
    /// Slot.
    bool callsHook(const abi::Function* hook, bool isRead);
    /// Whether the class has the magic method, it is not running for this name, and it applies.
    bool callsMagic(Magic magic) const;
    /// The result of `__get` may be a Reference.
    Value callMagic(Magic magic, Value argument = undefinedValue()) const;
    bool magicIsset() const;
    Value magicGet() const;
    bool isElement() const;
    /// Whether the class has refused a read; for any other use that throws.
    bool isRefused(MemberUse use) const;

    bool isWriteRestricted() const;
    void checkWritable(const char* operation) const;
    Value* addDynamic() const;
    /// The slot that a nested write changes, or null if it gets a temporary from `readForWrite`.
    Value* slotForWrite(int64_t access);
    Value readForWrite(int64_t access);

    Object* object;
    String* name;
    Class* scope;
    Property* property = nullptr;
    Kind kind = Kind::Dynamic;
    bool isBacking = false;
};

/// The declared property that `scope` means by a name, or null; `isHidden` says if it may not.
Property* findProperty(const Class* type, const String* name, const Class* scope, bool& isHidden);

/// Throws or deprecates, as the class asks.
void checkNewDynamicProperty(const Class* type, std::string_view name);

bool maySet(const Property& property, const Class* scope);
/// `operation` is such as "modify" or "unset".
[[noreturn]] void throwSetVisibility(const Property& property, const Class* scope,
                                     const char* operation);

// A slot of an instance or static property. `property` is null for a dynamic one.

/// Consumes the value, converts it for the type, and gives the old value.
Value storeInSlot(Value& slot, Property* property, Value value, ValueHandle* stored);
Value updateSlot(Value& slot, Property* property, Value operand, abi::Update update);
/// Gives the slot's cell, owned.
Reference* referenceToSlot(Value& slot, Property* property);
void bindSlot(Value& slot, Property* property, ReferenceHandle cell);
/// Readies the slot for the next step of a nested write.
void prepareSlotForWrite(Value& slot, Property* property, int64_t access);

/// Throws if an increment has turned an int into a float that the property cannot hold.
void checkIncrementOverflow(const Property& property, Value before, Value after, abi::Update update,
                            bool throughReference);

bool isReadonlySlotUnlocked(const Value* slot);
void lockReadonlySlot(const Value* slot);

} // namespace howdah::runtime
