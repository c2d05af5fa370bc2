#pragma once

#include "core/base/mapped_array_file.h"

#include <vector>

namespace loewner {

/// Rows of varying length, stored as concatenated values and row offsets. The MappedArrayFile must outlive
/// the view.
template <typename Value>
class JaggedArrayView {
public:
    JaggedArrayView(const MappedArrayFile& file, const std::string& name)
        : offsets_(file.getArray<std::uint64_t>(name + ".starts")), values_(file.getArray<Value>(name)) {}

    template <typename Rows>
    static void write(MappedArrayWriter& writer, const std::string& name, const Rows& rows) {
        std::vector<std::uint64_t> offsets{0};
        // Creates the array even if there are no rows.
        writer.write(name, std::span<const Value>());
        for (const auto& row : rows) {
            writer.write(name, row);
            offsets.push_back(offsets.back() + row.size());
        }
        writer.write(name + ".starts", offsets);
    }

    std::size_t size() const { return offsets_.size() - 1; }

    std::span<const Value> operator[](std::size_t index) const {
        return values_.subspan(offsets_[index], offsets_[index + 1] - offsets_[index]);
    }

private:
    std::span<const std::uint64_t> offsets_;
    std::span<const Value> values_;
};

inline std::string_view toStringView(std::span<const char> characters) {
    return {characters.data(), characters.size()};
}

} // namespace loewner
