#pragma once

// A parameter struct has default member values and a static getSchema(), which binds each member to a
// descriptor:
//
//     const ParameterSchema<RankOptions>& RankOptions::getSchema() {
//         static const ParameterSchema<RankOptions> schema{
//             {&RankOptions::maxResultCount, {.name = "top", .valueName = "N", .minimum = 1}},
//             {&RankOptions::composition}, // a nested parameter struct
//         };
//         return schema;
//     }

#include "core/base/parameter_codec.h"

#include <any>
#include <functional>
#include <stdexcept>

namespace loewner {

template <typename Parameters>
class ParameterSchema {
public:
    struct Field {
        ParameterDescriptor descriptor;
        std::function<void(Parameters&, std::string_view, const ParameterDescriptor&)> parse;
        std::function<std::string(const Parameters&, const ParameterDescriptor&)> format;
        /// The pointer to member. Empty for the fields of a nested struct.
        std::any member;
    };

    struct Binding {
        template <typename Value>
        Binding(Value Parameters::* member, ParameterDescriptor descriptor) {
            if (descriptor.choices.empty()) {
                descriptor.choices = getParameterChoices<Value>();
            }
            fields.push_back({std::move(descriptor),
                              [member](Parameters& parameters, auto text, const auto& fieldDescriptor) {
                                  parameters.*member = ParameterCodec<Value>::parse(text, fieldDescriptor);
                              },
                              [member](const Parameters& parameters, const auto& fieldDescriptor) {
                                  return ParameterCodec<Value>::format(parameters.*member, fieldDescriptor);
                              },
                              member});
        }

        template <typename Nested>
        Binding(Nested Parameters::* member) {
            for (const auto& field : Nested::getSchema().getFields()) {
                fields.push_back(
                    {field.descriptor,
                     [member, &field](Parameters& parameters, auto text, const auto& descriptor) {
                         field.parse(parameters.*member, text, descriptor);
                     },
                     [member, &field](const Parameters& parameters, const auto& descriptor) {
                         return field.format(parameters.*member, descriptor);
                     }});
            }
        }

        /// For a parameter that is not one member, such as one for each entry of a registry.
        Binding(std::vector<Field> customFields) : fields(std::move(customFields)) {}

        std::vector<Field> fields;
    };

    ParameterSchema(std::initializer_list<Binding> bindings) {
        const Parameters defaults{};
        for (const Binding& binding : bindings) {
            fields_.append_range(binding.fields);
        }
        for (Field& field : fields_) {
            field.descriptor.defaultText = field.format(defaults, field.descriptor);
        }
    }

    const std::vector<Field>& getFields() const { return fields_; }

    ParameterDescriptors getDescriptors() const {
        ParameterDescriptors descriptors;
        for (const Field& field : fields_) {
            descriptors.push_back(&field.descriptor);
        }
        return descriptors;
    }

private:
    std::vector<Field> fields_;
};

/// Throws std::logic_error if the member is not bound in its struct's schema.
template <typename Parameters, typename Value>
const ParameterDescriptor& getDescriptor(Value Parameters::* member) {
    for (const auto& field : Parameters::getSchema().getFields()) {
        const auto* boundMember = std::any_cast<Value Parameters::*>(&field.member);
        if (boundMember && *boundMember == member) {
            return field.descriptor;
        }
    }
    throw std::logic_error("The member has no descriptor in its ParameterSchema.");
}

/// The descriptors of all the parameter structs, the first of each name.
template <typename... Parameters>
ParameterDescriptors getDescriptors() {
    return mergeDescriptors({Parameters::getSchema().getDescriptors()...});
}

} // namespace loewner
