#pragma once

#include "core/base/parameter_schema.h"

#include <map>

namespace loewner {

/// Parameters in serialized form, as the command line and project files hold them. Code reads them as typed
/// structs, through `parse`. An empty text is the same as an absent parameter.
class ParameterValues {
public:
    using Entries = std::map<std::string, std::string, std::less<>>;

    /// Omits members that have their default value.
    template <typename Parameters>
    static ParameterValues serialize(const Parameters& parameters) {
        ParameterValues values;
        for (const auto& field : Parameters::getSchema().getFields()) {
            std::string text = field.format(parameters, field.descriptor);
            if (text != field.descriptor.defaultText) {
                values.setText(field.descriptor.name, std::move(text));
            }
        }
        return values;
    }

    /// Absent parameters keep their value in `parameters`. Invalid text is a UsageError, as is any
    /// combination that the struct's optional `validate()` rejects.
    template <typename Parameters>
    Parameters parse(Parameters parameters = {}) const {
        for (const auto& field : Parameters::getSchema().getFields()) {
            if (has(field.descriptor)) {
                field.parse(parameters, getText(field.descriptor), field.descriptor);
            }
        }
        if constexpr (requires { parameters.validate(); }) {
            parameters.validate();
        }
        return parameters;
    }

    /// Parses one member.
    template <typename Parameters, typename Value>
    Value get(Value Parameters::* member) const {
        const ParameterDescriptor& descriptor = getDescriptor(member);
        return has(descriptor) ? ParameterCodec<Value>::parse(getText(descriptor), descriptor)
                               : Parameters{}.*member;
    }

    /// Stores the value even if it is the default.
    template <typename Parameters, typename Value>
    ParameterValues& set(Value Parameters::* member, const std::type_identity_t<Value>& value) {
        const ParameterDescriptor& descriptor = getDescriptor(member);
        setText(descriptor.name, ParameterCodec<Value>::format(value, descriptor));
        return *this;
    }

    /// These values, overridden by `overrides`.
    ParameterValues merge(const ParameterValues& overrides) const;
    /// Only the values of these parameters.
    ParameterValues select(const ParameterDescriptors& descriptors) const;

    // Unparsed access, for the option parser, project files and controls.
    bool has(const ParameterDescriptor& descriptor) const { return entries_.contains(descriptor.name); }
    /// Empty if the parameter is absent.
    std::string getText(const ParameterDescriptor& descriptor) const;
    void setText(const std::string& name, std::string text);
    const Entries& getEntries() const { return entries_; }

    bool operator==(const ParameterValues&) const = default;

private:
    Entries entries_;
};

} // namespace loewner
