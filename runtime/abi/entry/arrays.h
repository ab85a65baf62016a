// Entry points for places, arrays, elements and loops; entry.h gives the rules.
#pragma once

#include "runtime/abi/frame.h"

namespace howdah::abi {

extern "C" {

Place hw_place(Value* slot, String* name, int64_t access);
Place hw_place_named(Value name, int64_t access);
Place hw_place_temporary(Value value);
Place hw_place_element(Place place, Value key, int64_t access);
Value hw_place_load(Place place);
Value hw_place_assign(Place place, Value value);
Value hw_place_update(Place place, Value operand, int64_t update);
Reference* hw_place_reference(Place place);
Value hw_place_bind(Place place, Value reference);

Array* hw_array_list(Value* values, uint64_t count);
Array* hw_array_record(Value keys, Value* values, uint64_t count);
Array* hw_array_push(Value array, Value value);
Array* hw_array_insert(Value array, Value key, Value value);
Array* hw_array_spread(Value array, Value iterable);

Value hw_element_get(Value container, Value key, SiteCache* site);
Value hw_element_get_quiet(Value container, Value key, SiteCache* site);
Value hw_element_destructure(Value container, Value key);
bool hw_element_isset(Value container, Value key, int64_t testsTruth);
Value hw_element_set(Place place, Value key, Value value, SiteCache* site);
Value hw_element_assign(Place place, Value key, Value value);
void hw_element_push(Place place, Value value);
Value hw_element_update(Place place, Value key, Value operand, int64_t update, SiteCache* site);
Value hw_element_unset(Place place, Value key);

/// A position in an array is the index of its value or bucket.
Value hw_iterate_begin(Value subject);
Value hw_iterate_begin_reference(Value reference);
int64_t hw_iterate_next(Value iterator, int64_t position);
Value hw_iterate_value(Value iterator, int64_t position);
Reference* hw_iterate_reference(Value iterator, int64_t position);
Value hw_iterate_key(Value iterator, int64_t position);
}

} // namespace howdah::abi
