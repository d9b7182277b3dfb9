#pragma once

#include <vector>

namespace surefoot::mannequin {

struct Knot {
  float time = 0;
  float value = 0;
};

// A smooth curve through knots in order of time. It never overshoots one, so two equal knots hold
// still between them. It is level at its ends, and holds their values beyond.
class Curve {
 public:
  explicit Curve(std::vector<Knot> knots);

  float at(float time) const;
  // The integral from the first knot.
  float area_to(float time) const;

 private:
  std::vector<Knot> knots_;
  std::vector<float> slopes_;
};

}  // namespace surefoot::mannequin
