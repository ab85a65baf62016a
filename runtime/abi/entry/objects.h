// Entry points for classes, objects and properties; entry.h gives the rules.
#pragma once

#include "runtime/abi/frame.h"

namespace howdah::abi {

extern "C" {

void hw_declare_class_early(int64_t index);
Class* hw_declare_class(int64_t index);

Class* hw_class_lookup(String* name, SiteCache* site);
Class* hw_class_of(Value value);
Class* hw_class_self();
Class* hw_class_parent();
Class* hw_class_static();
String* hw_class_name(Class* type);
String* hw_class_name_of(Value object);
String* hw_class_scope_name();
Value hw_class_constant(Value name, Class* type, SiteCache* site);
bool hw_instance_of(Value value, String* className, SiteCache* site);
bool hw_instance_of_class(Value value, Class* type);
bool hw_instance_of_value(Value value, Value classOrName);

Object* hw_this();
Object* hw_object_new(Class* type);
void hw_object_constructed(Value object);
Object* hw_object_clone(Value object);

/// Where the name of a property, method or class constant is no literal, the site is zeroed before
/// each call, so a site never sees two names.
Value hw_property_get(Value object, Value name, SiteCache* site);
Value hw_property_get_quiet(Value object, Value name, SiteCache* site);
bool hw_property_isset(Value object, Value name, int64_t testsTruth, SiteCache* site);
Value hw_property_set(Value object, Value name, Value value, SiteCache* site);
Value hw_property_assign(Value object, Value name, Value value, SiteCache* site);
Value hw_property_update(Value object, Value name, Value operand, int64_t update, SiteCache* site);
void hw_property_unset(Value object, Value name);
Reference* hw_property_reference(Value object, Value name);
void hw_property_bind(Value object, Value name, Value reference);
Place hw_place_property(Value object, Value name, int64_t access, SiteCache* site);

Value hw_static_property_get(Value name, Class* type, SiteCache* site);
Value hw_static_property_get_quiet(Value name, Class* type, SiteCache* site);
Value hw_static_property_assign(Value name, Value value, Class* type, SiteCache* site);
Value hw_static_property_update(Value name, Value operand, Class* type, int64_t update,
                                SiteCache* site);
Reference* hw_static_property_reference(Value name, Class* type);
void hw_static_property_bind(Value name, Value reference, Class* type);
Place hw_place_static(Value name, Class* type, int64_t access, SiteCache* site);
}

} // namespace howdah::abi
