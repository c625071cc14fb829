# Renders the Liquid on standard input with sample values, and the two filters of Shopify's own that it uses.
require 'json'
require 'liquid'

# Shopify compares with `blank` through this method, which plain Ruby lacks.
class Object
  def blank?
    respond_to?(:empty?) ? empty? : nil?
  end
end

module Shopify
  def json(value)
    JSON.generate(value).gsub('/', '\/')
  end

  def image_url(image, size)
    "//shop.example/cdn/shop/files/#{image}?width=#{size['width']}"
  end
end

variant = lambda do |id, title, price, barcode, available|
  { 'title' => title, 'sku' => "MUG-#{id}", 'barcode' => barcode, 'price' => price, 'available' => available,
    'url' => "/products/mug?variant=#{id}" }
end
values = {
  'request' => { 'page_type' => 'product', 'origin' => 'https://shop.example' },
  'cart' => { 'currency' => { 'iso_code' => 'EUR' } },
  'routes' => { 'search_url' => '/search' },
  'product' => {
    'title' => 'Salt & pepper 5" mug', 'vendor' => 'Fernwood', 'type' => 'Mugs', 'url' => '/products/mug',
    'description' => "<p>Thrown by hand from stoneware,\nand glazed twice. Safe in the dishwasher.</p>",
    'featured_image' => 'mug.jpg', 'has_only_default_variant' => false,
    'variants' => [variant.call(1, 'Small', 1190, '4006381333931', true), variant.call(2, 'Large', 1547, '', false)]
  },
  'robots' => {
    'default_groups' => [
      { 'user_agent' => 'User-agent: *', 'rules' => ['Disallow: /admin', 'Disallow: /checkouts/'],
        'sitemap' => 'Sitemap: https://shop.example/sitemap.xml' },
      { 'user_agent' => 'User-agent: Nutch', 'rules' => ['Disallow: /'], 'sitemap' => nil }
    ]
  }
}
template = Liquid::Template.parse($stdin.read, error_mode: :strict)
print template.render!(values, filters: [Shopify], strict_filters: true, strict_variables: true)
