#pragma once

// The shapes that string diagrams and proofs share.

#include "ui/render/drawing.h"

namespace loewner {

/// An opaque rounded box, outlined and tinted with `color`.
std::vector<Shape> buildTintedBox(const QRectF& box, const ColorSpec& color, double radius = 6);

/// A doubled wire is a wide stroke under a narrower one in the background color.
std::vector<Shape> buildWireShapes(const QPainterPath& path, const ColorSpec& color, bool isDoubled = false);

/// The dot at which a spider's wires meet.
Shape buildSpiderShape(QPointF center, const ColorSpec& color);

/// Appends `text` in a small box that hides the wire under it.
void addBadge(Element& element, QPointF center, const std::string& text, const ColorSpec& color);

} // namespace loewner
