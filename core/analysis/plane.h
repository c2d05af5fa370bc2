#pragma once

// Two operators projected onto a plane. With P an orthonormal basis of the plane, A is drawn as the image of
// the unit circle under (PᵀAP)^½. The root is taken after the projection: only then is containment equivalent
// to the order.

#include "core/analysis/eigenvector_labels.h"
#include "core/analysis/phrase_comparison.h"

#include <variant>

namespace loewner {

struct PlaneOptions {
    /// Two words or dimension names, or two numbers that count from 1 the eigenvectors of B − A within the
    /// support of A + B, by ascending eigenvalue. Empty means eigenvectors 1 and 2, or if the lowest
    /// eigenvalue is 0, the two positive ones along which A is largest.
    std::vector<std::string> axes;

    static const ParameterSchema<PlaneOptions>& getSchema();
    bool operator==(const PlaneOptions&) const = default;
};

using Point = std::array<double, 2>;

struct Ellipse {
    /// PᵀAP
    DenseSquareMatrix section;

    /// The image of the unit circle under (k PᵀAP)^½, as a closed polyline.
    std::vector<Point> computeOutline(double k = 1) const;
};

/// An axis that is the direction of a word or a dimension.
struct NamedAxis {
    std::string name;
    /// Whether the direction had a component along the first axis, which was removed.
    bool isOrthogonalized = false;
};

using PlaneAxis = std::variant<NamedAxis, LabeledEigenvector>;

struct PlaneProjection {
    Ellipse a;
    Ellipse b;
    std::array<PlaneAxis, 2> axes;
    /// The largest k ≤ 1 with kA ⊑ B in this plane, and in the whole space. kInPlane ≥ k.
    double kInPlane = 1;
    double k = 1;
};

PlaneProjection projectOntoPlane(const PhraseComparison& comparison, const PlaneOptions& options = {});

/// Projects `a` onto the plane of two coordinate axes.
Ellipse computeAxisSection(const Operator& a, std::size_t xDimension, std::size_t yDimension);

} // namespace loewner
