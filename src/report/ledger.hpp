// Cuts rows into blocks, since the table of stages shows one row at a time.
#pragma once

#include <string>
#include <vector>

#include "report/model.hpp"

namespace surefoot::report {

class LedgerWriter {
 public:
  // `names` are "stage.field". `pack` must outlive the writer.
  LedgerWriter(std::vector<std::string> names, double step, Pack& pack);

  // Rows come in order of time, and have a value for each name.
  void add(double at, std::span<const double> row);

  std::vector<Block> finish();

 private:
  void end_block();

  std::vector<std::string> names_;
  double step_;
  Pack* pack_;

  std::vector<double> times_;
  std::vector<std::vector<double>> columns_;
  std::vector<Block> blocks_;
};

}  // namespace surefoot::report
