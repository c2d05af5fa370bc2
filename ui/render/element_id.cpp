#include "ui/render/element_id.h"

#include <QHashFunctions>

#include <utility>

namespace loewner {

std::size_t ElementIdHash::operator()(const ElementId& id) const {
    return qHashMulti(0, std::to_underlying(id.kind), id.name, id.parentName, id.index, id.columnIndex);
}

} // namespace loewner
