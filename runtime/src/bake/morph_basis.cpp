// A truncated singular value decomposition, found a block at a time by subspace iteration. What is
// left unexplained is held in full, so the error is measured and not estimated.
#include "bake/morph_basis.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

namespace flounce {
namespace {

/// A row for each frame or target, and three columns for each vertex.
using Rows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr Eigen::Index block_size = 16;

/// Orthonormal rows with the same span, the strongest first. Those lost in rounding are left out.
Rows orthonormal(const Rows& rows) {
  constexpr double least_fraction = 1e-8;  // Of the strongest one's energy.
  const Eigen::MatrixXd exact = rows.cast<double>();
  const Eigen::MatrixXd products = exact.lazyProduct(exact.transpose());
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(products);
  const Eigen::VectorXd energies = solver.eigenvalues().reverse();
  const Eigen::Index kept = (energies.array() > least_fraction * energies[0]).count();
  Eigen::MatrixXd mix = solver.eigenvectors().rowwise().reverse().leftCols(kept).transpose();
  mix.array().colwise() /= energies.head(kept).array().sqrt();
  return mix.lazyProduct(exact).cast<float>();
}

class Fit {
 public:
  /// Frees each frame as it is taken in.
  explicit Fit(std::vector<Shifts>& frames)
      : positions_(std::ssize(frames), 3 * std::ssize(frames.front())),
        normals_(positions_.rows(), positions_.cols()) {
    for (Eigen::Index frame = 0; frame < positions_.rows(); ++frame) {
      const Shifts shifts = std::move(frames[frame]);
      for (int column = 0; column < positions_.cols(); ++column) {
        positions_(frame, column) = shifts[column / 3].position[column % 3];
        normals_(frame, column) = shifts[column / 3].normal[column % 3];
      }
    }
    measure();
  }

  [[nodiscard]] float error() const { return errors_.maxCoeff(); }

  /// Takes the mean out of the frames, as a target that is always whole.
  void add_mean(MorphBasis& basis) {
    const auto frames = static_cast<float>(positions_.rows());
    const Rows weights = Rows::Ones(1, positions_.rows());
    const Rows mean = weights * positions_ / frames;
    const Rows mean_normal = weights * normals_ / frames;
    positions_.rowwise() -= mean.row(0);
    normals_.rowwise() -= mean_normal.row(0);
    measure();
    keep(weights, mean, mean_normal, basis);
  }

  /// Adds a block of targets, or as many of it as are needed.
  void add_block(float tolerance, MorphBasis& basis) {
    Rows weights = strongest_weights(tolerance);
    const Rows targets = weights * positions_;
    positions_.noalias() -= weights.transpose() * targets;
    measure();
    Eigen::Index needed = weights.rows();
    for (; needed > 1 && error() <= tolerance; --needed) {
      const auto put_back = [&](float sign) {
        positions_.noalias() +=
            sign * weights.row(needed - 1).transpose() * targets.row(needed - 1);
        measure();
      };
      put_back(1.0F);
      if (error() > tolerance) {
        put_back(-1.0F);
        break;
      }
    }
    weights.conservativeResize(needed, Eigen::NoChange);
    const Rows normals = weights * normals_;
    normals_.noalias() -= weights.transpose() * normals;
    keep(weights, targets, normals, basis);
  }

 private:
  void measure() {
    errors_.resize(positions_.rows());
    for (Eigen::Index frame = 0; frame < positions_.rows(); ++frame) {
      const Eigen::Map<const Eigen::Matrix3Xf> vertices(&positions_(frame, 0), 3,
                                                        positions_.cols() / 3);
      errors_[frame] = std::sqrt(vertices.colwise().squaredNorm().maxCoeff());
    }
  }

  /// Orthonormal curves over time. Only the frames that are still too far off have a say.
  [[nodiscard]] Rows strongest_weights(float tolerance) const {
    std::vector<Eigen::Index> wrong;
    for (Eigen::Index frame = 0; frame < errors_.size(); ++frame) {
      if (errors_[frame] > tolerance) {
        wrong.push_back(frame);
      }
    }
    // Neighbouring frames are alike, so the first guesses come from all through the run.
    Rows shapes = Rows::Zero(std::min(block_size, std::ssize(wrong)), positions_.cols());
    for (Eigen::Index guess = 0; guess < shapes.rows(); ++guess) {
      shapes.row(guess) = positions_.row(wrong[guess * std::ssize(wrong) / shapes.rows()]);
    }
    const Eigen::RowVectorXf say = (errors_.array() > tolerance).cast<float>().transpose();
    constexpr int iterations = 2;
    for (int iteration = 0; iteration < iterations; ++iteration) {
      Rows weights = orthonormal(shapes) * positions_.transpose();
      weights.array().rowwise() *= say.array();
      shapes = orthonormal(weights) * positions_;
    }
    return orthonormal(orthonormal(shapes) * positions_.transpose());
  }

  static void keep(const Rows& weights, const Rows& positions, const Rows& normals,
                   MorphBasis& basis) {
    for (Eigen::Index row = 0; row < weights.rows(); ++row) {
      basis.weights.emplace_back(&weights(row, 0), &weights(row, 0) + weights.cols());
      Shifts& target = basis.targets.emplace_back(positions.cols() / 3);
      for (int column = 0; column < positions.cols(); ++column) {
        target[column / 3].position[column % 3] = positions(row, column);
        target[column / 3].normal[column % 3] = normals(row, column);
      }
    }
  }

  Rows positions_;  ///< What the targets so far leave of each frame.
  Rows normals_;
  Eigen::VectorXf errors_;  ///< The longest position in each row.
};

/// w·T = least·T + (w − least)/span · span·T, and the first target takes the constant part.
void fit_weights_in_unit_range(MorphBasis& basis) {
  Shifts& constant = basis.targets.front();
  for (std::size_t index = 1; index < basis.targets.size(); ++index) {
    const auto [least, most] = std::ranges::minmax(basis.weights[index]);
    const float span = most > least ? most - least : 1.0F;
    for (float& weight : basis.weights[index]) {
      weight = (weight - least) / span;
    }
    for (std::size_t vertex = 0; vertex < constant.size(); ++vertex) {
      Shift& shift = basis.targets[index][vertex];
      constant[vertex].position += shift.position * least;
      constant[vertex].normal += shift.normal * least;
      shift = {shift.position * span, shift.normal * span};
    }
  }
}

}  // namespace

MorphBasis fit_morph_basis(std::vector<Shifts> frames, float tolerance,
                           const std::function<void(double)>& report) {
  MorphBasis basis;
  if (frames.empty() || frames.front().empty()) {
    return basis;
  }
  const std::size_t full_rank = std::min(frames.size(), 3 * frames.front().size());
  Fit fit(frames);
  const float first_error = fit.error();
  if (first_error > tolerance) {
    fit.add_mean(basis);
    while (fit.error() > tolerance && basis.targets.size() <= full_rank) {
      report(
          std::max(std::log(first_error / fit.error()) / std::log(first_error / tolerance), 0.0F));
      fit.add_block(tolerance, basis);
    }
    fit_weights_in_unit_range(basis);
  }
  basis.error = fit.error();
  return basis;
}

}  // namespace flounce
