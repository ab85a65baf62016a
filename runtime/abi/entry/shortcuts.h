// What the fast paths of optimized code use besides the layouts. No function here throws, warns or
// runs user code, except that `hw_finish_release` runs destructors.
#pragma once

#include "runtime/abi/frame.h"

#include <array>

namespace howdah::abi {

/// The bit of `Function::flags` for a function whose result may be a Reference.
constexpr uint32_t functionReturnsReference = 1U << 16;

/// The payload of an Undefined property that has never been set or unset.
constexpr int64_t uninitializedPayload = 1;

/// Lies just before a closure's header. The data symbol `hw_closure_class` holds its class.
struct ClosureLayout {
    Function function;
    Self self;
};

/// The start of a Class. Classes are numbered in the order in which they are made.
struct ClassLayout {
    uint64_t number;
};

/// The data symbol `hw_byte_strings` is an array of these, one for each byte.
struct ByteString {
    String string;
    std::array<char, 8> bytes;
};

extern "C" {

/// How often the cycle collector has emptied its buffer of roots.
extern uint64_t hw_collections;

/// For a block whose count has just fallen: frees it, or notes it as a possible root.
void hw_finish_release(Header* block);

/// A new object with its defaults. Null, with nothing done, where that needs more than a free cell:
/// for a class that is not plain or has no object yet, and when the memory limit must be tested.
Object* hw_try_object_new(Class* type);

/// Consumes a shared array and gives an unshared copy.
Array* hw_split_array(Array* array);
/// Consumes an array and gives it unshared. If it is a list, it has room for one more element.
Array* hw_prepare_append(Array* array);

/// The slot of a global variable, or null if the name has never been used. A slot never moves.
Value* hw_find_global(const String* name);

/// Each gives null for a missing element. A name is a literal string that is no number; the site is
/// left with its position in `data` and the bucket's key in `accepted`. A key is an int or a
/// string.
Value* hw_find_name(const Array* array, String* key, SiteCache* site);
Value* hw_find_by_key(const Array* array, Value key);
Value* hw_find_by_int(const Array* array, int64_t key);
Value* hw_find_by_string(const Array* array, String* key);

/// Adds a null element to an unshared array if the key is missing. A site is only for a literal.
Value* hw_find_or_add_element(Array* array, Value key, SiteCache* site);

/// For strings of the same length.
bool hw_same_bytes(const String* left, const String* right);
/// Each consumes `string` and gives it with more bytes.
String* hw_append_string(String* string, const String* tail);
String* hw_append_byte(String* string, int64_t byte);

/// Copies a site that is keyed by a class into that class's entry of a table. The size is a power
/// of two.
void hw_file_site(const SiteCache* site, SiteCache* table, uint64_t size);
/// Tests for the named class, and notes the answer in `entry`: the class, or one more if it fails.
bool hw_learn_instance(Class* type, String* name, uintptr_t* entry);
}

} // namespace howdah::abi
